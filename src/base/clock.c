#include "base/clock.h"

#include <stdatomic.h>
#include <time.h>

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

uint64_t clock_stamp(void) {
    static _Atomic uint64_t last;
    return ++last;
}
