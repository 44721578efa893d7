// Linear bounds on a quantity within a box: affine arithmetic, with all that is not linear in one error term.
//
// Let t[axis] run from -1 to 1 across the box. At each point, the quantity is within `error` of
// centre + the sum of slopes[axis] * t[axis]. Intervals forget that two quantities rise and fall together,
// and these do not, so their excess shrinks with the square of the box's side.
//
// The arithmetic is rounded to nearest. Whoever needs a proof adds a margin with linear_allow_rounding.
#pragma once

#include <float.h>

#include "base/axes.h"
#include "base/interval.h"

typedef struct {
    double slopes[AXIS_COUNT], centre, error;
} Linear;

static const Linear LINEAR_UNKNOWN = {.error = INFINITY};

static inline Linear linear_constant(double number) { return (Linear){.centre = number}; }

// How far it can be from its centre.
static inline double linear_radius(Linear a) {
    double radius = a.error;
    for (int axis = 0; axis < AXIS_COUNT; axis++) radius += fabs(a.slopes[axis]);
    return radius;
}

static inline double linear_magnitude(Linear a) { return fabs(a.centre) + linear_radius(a); }
static inline Interval linear_range(Linear a) { return interval_around(a.centre, linear_radius(a)); }

// Covers the rounding of a few operations on numbers of this size, and underflow.
static inline Linear linear_allow_rounding(Linear a, double magnitude) {
    a.error += 4 * DBL_EPSILON * magnitude + 1e-100;
    return a;
}

static inline Linear linear_of_interval(Interval range) {
    if (!interval_is_finite(range)) return LINEAR_UNKNOWN;
    Linear a = {.centre = interval_middle(range), .error = interval_radius(range)};
    return linear_allow_rounding(a, interval_magnitude(range));
}

// a * a_weight + b * b_weight
static inline Linear linear_weigh(Linear a, double a_weight, Linear b, double b_weight) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        a.slopes[axis] = a.slopes[axis] * a_weight + b.slopes[axis] * b_weight;
    a.centre = a.centre * a_weight + b.centre * b_weight;
    a.error = a.error * fabs(a_weight) + b.error * fabs(b_weight);
    return a;
}

static inline Linear linear_add(Linear a, Linear b) { return linear_weigh(a, 1, b, 1); }
static inline Linear linear_subtract(Linear a, Linear b) { return linear_weigh(a, 1, b, -1); }

// a * factor + shift
static inline Linear linear_scale(Linear a, double factor, double shift) {
    return linear_weigh(a, factor, linear_constant(shift), 1);
}

static inline Linear linear_multiply(Linear a, Linear b) {
    Linear product = linear_weigh(a, b.centre, b, a.centre);
    product.centre = a.centre * b.centre;
    product.error += linear_radius(a) * linear_radius(b);
    return product;
}

// The mix at t's centre, plus the gap times t's way from there. As a + (b - a) * t, it would count the error
// of a twice.
static inline Linear linear_mix(Linear a, Linear b, Linear t) {
    Linear held = linear_weigh(a, 1 - t.centre, b, t.centre), gap = linear_subtract(b, a);
    t.centre = 0;
    Linear mixed = linear_weigh(held, 1, t, gap.centre);
    mixed.error += linear_radius(t) * linear_radius(gap);
    return mixed;
}

// A function that is continuous, and on each side of its inflection is either convex or concave.
typedef struct {
    double (*at)(double parameter, double input);
    double parameter, inflection;
} Bend;

// The function of `input`, which is known to lie in `range`. It allows for rounding.
Linear linear_bend(Linear input, Interval range, Bend bend);

// Both kinds of bounds on one quantity. Either may be the tighter.
typedef struct {
    Interval range;
    Linear linear;
} Enclosure;

static inline Enclosure enclosure_of_interval(Interval range) {
    return (Enclosure){range, linear_of_interval(range)};
}

// Lets each improve the other. Linear bounds that have overflowed are dropped here.
static inline Enclosure enclosure_of_both(Interval range, Linear linear) {
    Linear padded = linear_allow_rounding(linear, linear_magnitude(linear));
    if (!(padded.error < interval_radius(range))) return enclosure_of_interval(range);
    return (Enclosure){interval_overlap(range, linear_range(padded)), linear};
}
