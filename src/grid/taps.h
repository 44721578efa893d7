// Which of a grid's samples a place is read from, and their weights. Private to src/grid.
//
// Nothing here branches on the place, so a loop of these becomes vector code with the bits of a single call.
#pragma once

#include <math.h>

#include "base/interval.h"
#include "grid/grid.h"
#include "grid/interpolation.h"

#define TAPS_INLINE static inline __attribute__((always_inline))

enum { TAP_COUNT = 4 }; // two samples on each side of the place

// One axis of a grid. Indices are doubles throughout, so that all of a loop's vectors have the same lanes.
typedef struct {
    double from, spacing;
    double count, period; // which is 0 unless it tiles
} GridAxis;

static inline GridAxis grid_axis(const Grid *grid, int axis) {
    return (GridAxis){grid->from[axis], grid_spacing(grid, axis), axis == 0 ? grid->width : grid->height,
                      grid_period(grid, axis)};
}

TAPS_INLINE double index_on(GridAxis axis, double position) {
    return axis.spacing == 0 ? 0 : (position - axis.from) / axis.spacing;
}

// The rest needs an index that a double can count up to in ones.
TAPS_INLINE bool index_is_tame(double index) { return fabs(index) < 0x1p52; }

static inline double tame_index(GridAxis axis, double index) {
    if (index_is_tame(index)) return index;
    if (!axis.period) return index > 0 ? axis.count : isfinite(index) ? -1 : 0;
    return isfinite(index) ? fmod(index, axis.period) : 0;
}

// A place that only rounding parts from a sample takes nothing from the next one, which may be a void.
TAPS_INLINE double snap_index(double index) {
    double nearest = floor(index + 0.5);
    return fabs(index - nearest) < 1e-10 ? nearest : index;
}

// Beyond an axis that does not tile, the edge's value goes on, and so there is no slope.
TAPS_INLINE bool is_beyond(GridAxis axis, double index) { return (index < 0) | (index >= axis.count - 1); }

TAPS_INLINE double index_within(GridAxis axis, bool tiles, double index) {
    if (tiles) return index - trunc(trunc(index) / axis.period) * axis.period; // fmod, exactly
    return index < 0 ? 0 : index > axis.count - 1 ? axis.count - 1 : index;
}

// The column or row of one tap, given the floor of index_within.
TAPS_INLINE int tap_index(GridAxis axis, bool tiles, double whole, int tap) {
    double at = whole + (tap - 1);
    if (!tiles) return (int)index_within(axis, false, at);
    at = at < 0 ? at + axis.period : at;
    at = at < 0 ? at + axis.period : at;
    double again = at - axis.period;
    return (int)(at < axis.count ? at : again < axis.period ? again : 0);
}

// Only the cubic, which is Catmull and Rom's, gives the outer taps any weight.
static inline int first_tap(Interpolation interpolation) {
    return interpolation == INTERPOLATE_CUBIC ? 0 : 1;
}

typedef struct {
    double of[TAP_COUNT];
} Weights;

// At the fraction t. With `slope`, they give the change from one sample to the next.
TAPS_INLINE Weights weights_at(Interpolation interpolation, double t, bool slope) {
    double s = 1 - t;
    if (interpolation == INTERPOLATE_NEAREST)
        return slope ? (Weights){{0}} : (Weights){{0, t < 0.5 ? 1 : 0, t < 0.5 ? 0 : 1}};
    if (interpolation == INTERPOLATE_LINEAR) return slope ? (Weights){{0, -1, 1}} : (Weights){{0, s, t}};
    if (slope)
        return (Weights){
            {s * (3 * t - 1) / 2, t * (9 * t - 10) / 2, s * (10 - 9 * s) / 2, t * (1 - 3 * s) / 2}};
    return (Weights){
        {-t * s * s / 2, 1 + t * t * (3 * t - 5) / 2, 1 + s * s * (3 * s - 5) / 2, -s * t * t / 2}};
}

// A sample with no weight counts for nothing, even if it is a void.
TAPS_INLINE double add_weighted(double sum, double weight, double value) {
    double part = weight * value;
    return sum + (weight != 0 ? part : 0);
}

TAPS_INLINE double finite_or_void(double sum) { return fabs(sum) <= DBL_MAX ? sum : NAN; }

// Rounding alone can take a value out of its range.
TAPS_INLINE double keep_within(Interval range, double value) {
    return value < range.low ? range.low : value > range.high ? range.high : value;
}
