// The numbers between two bounds, both included.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double low, high;
} Interval;

static const Interval INTERVAL_ALL = {-INFINITY, INFINITY}, INTERVAL_EMPTY = {INFINITY, -INFINITY};

// In these two, a bound that is NaN gives way to the other interval's.
static inline Interval interval_hull(Interval a, Interval b) {
    return (Interval){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static inline Interval interval_overlap(Interval a, Interval b) {
    return (Interval){fmax(a.low, b.low), fmin(a.high, b.high)};
}

static inline Interval interval_include(Interval a, double value) {
    return interval_hull(a, (Interval){value, value});
}

static inline Interval interval_around(double centre, double radius) {
    return (Interval){centre - radius, centre + radius};
}

static inline Interval interval_pad(Interval a, double margin) {
    return (Interval){a.low - margin, a.high + margin};
}

static inline double interval_middle(Interval a) { return a.low / 2 + a.high / 2; }
static inline double interval_radius(Interval a) { return a.high / 2 - a.low / 2; }
static inline double interval_magnitude(Interval a) { return fmax(fabs(a.low), fabs(a.high)); }
static inline bool interval_holds(Interval a, double value) { return a.low <= value && a.high >= value; }
static inline bool interval_is_finite(Interval a) { return isfinite(a.low) && isfinite(a.high); }

static inline Interval interval_abs(Interval a) {
    return (Interval){interval_holds(a, 0) ? 0 : fmin(fabs(a.low), fabs(a.high)), interval_magnitude(a)};
}
