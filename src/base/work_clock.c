#include "base/work_clock.h"

#include "platform/clock.h"

// Reading processor time is a system call, so between readings the ordinary clock stands in for it.
static const double SECONDS_BETWEEN_READINGS = 1e-3;
static _Atomic double next_reading, lead; // the second is how far processor time is ahead of that clock

double work_clock_seconds(void) {
    double now = clock_seconds();
    if (now < next_reading) return now + lead;
    double reading = clock_processor_seconds();
    now = clock_seconds();
    lead = reading - now;
    next_reading = now + SECONDS_BETWEEN_READINGS;
    return reading;
}
