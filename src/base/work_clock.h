// Processor time, for limits that must not depend on how busy the machine is.
#pragma once

// As clock_processor_seconds, to within about a millisecond, and cheap enough for inner loops. Safe on any
// thread, and in a signal handler.
double work_clock_seconds(void);
