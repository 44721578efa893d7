// The time, for measuring how long things take.
#pragma once

// Seconds from an arbitrary start, the same on every thread. It never goes back, even if the date is changed.
double clock_seconds(void);
// Seconds for which this program's threads have run, added up. It stands still while other programs have the
// processors. A browser does not say, so there it is clock_seconds.
double clock_processor_seconds(void);
