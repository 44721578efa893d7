// The absolute time that pthread_cond_timedwait wants.
#pragma once

#include <math.h>
#include <time.h>

static inline struct timespec waiting_deadline(double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    long long nanoseconds = until.tv_nsec + (long long)(fmin(seconds, 1e6) * 1e9);
    until.tv_sec += (time_t)(nanoseconds / 1000000000);
    until.tv_nsec = (long)(nanoseconds % 1000000000);
    return until;
}
