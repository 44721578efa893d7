// Bounds simplex noise. Each corner's ramp has died away before it reaches a simplex that the corner is not
// part of, so the noise is a sum over all lattice points, and only those that reach the box are added.
#include "noise/bounds/kind_bounds.h"
#include "noise/slant.h"

static double falloff_power(double power, double falloff) {
    return falloff <= 0 ? 0 : falloff * falloff * falloff * (power == 4 ? falloff : 1);
}

// `away` leads from the corner to the box's centre. The result lacks the gain.
static Linear corner_in_box(const OctaveBox *box, const uint32_t keys[AXIS_COUNT],
                            const double away[AXIS_COUNT], int slope_axis) {
    int dimensions = box->settings->dimensions;
    Interval range = {0.5, 0.5};
    for (int axis = 0; axis < dimensions; axis++) {
        Interval distance = interval_abs(interval_around(away[axis], box->reach[axis]));
        range.low -= distance.high * distance.high;
        range.high -= distance.low * distance.low;
    }
    if (range.high <= 0) return linear_constant(0);

    double gradient[AXIS_COUNT] = {0};
    gradient_at(box, keys, gradient);
    Linear falloff = linear_constant(0.5), ramp = linear_constant(0);
    for (int axis = 0; axis < dimensions; axis++) {
        double reach = box->reach[axis];
        falloff.centre -= away[axis] * away[axis] + reach * reach / 2;
        falloff.slopes[axis] = -2 * away[axis] * reach;
        falloff.error += reach * reach / 2;
        ramp.centre += gradient[axis] * away[axis];
        ramp.slopes[axis] = gradient[axis] * reach;
    }
    Linear fourth = linear_bend(falloff, range, (Bend){falloff_power, 4, NAN});
    if (slope_axis == OF_VALUE) return linear_multiply(fourth, ramp);
    Linear cube = linear_bend(falloff, range, (Bend){falloff_power, 3, NAN});
    Linear along = linear_constant(away[slope_axis]);
    along.slopes[slope_axis] = box->reach[slope_axis];
    return linear_weigh(fourth, gradient[slope_axis], linear_multiply(cube, linear_multiply(ramp, along)),
                        -8);
}

int simplex_corners_round(const OctaveBox *box, LatticeLines lines[AXIS_COUNT]) {
    int dimensions = box->settings->dimensions, corners = 1;
    double reaches = 0;
    for (int axis = 0; axis < dimensions; axis++) reaches += box->reach[axis];
    for (int axis = 0; axis < dimensions; axis++) {
        double slanted_reach = box->reach[axis] + reaches * simplex_skew(dimensions);
        if (slanted_reach > 0.4) return 0;
        lines[axis] = lattice_lines_round(box, axis, slanted_reach);
        corners *= lines[axis].count;
    }
    return corners;
}

static Linear simplex_in_box(const OctaveBox *box, int slope_axis) {
    LatticeLines lines[AXIS_COUNT];
    int dimensions = box->settings->dimensions, corners = simplex_corners_round(box, lines);
    if (corners == 0) return LINEAR_UNKNOWN;
    Linear sum = linear_constant(0);
    for (int corner = 0; corner < corners; corner++) {
        uint32_t keys[AXIS_COUNT] = {0};
        double away[AXIS_COUNT] = {0}, total = 0;
        for (int axis = 0, digits = corner; axis < dimensions; digits /= lines[axis++].count) {
            int line = digits % lines[axis].count;
            keys[axis] = lines[axis].keys[line];
            away[axis] = box->centre[axis].fraction - (lines[axis].first + line);
            total += away[axis];
        }
        for (int axis = 0; axis < dimensions; axis++) away[axis] -= total * simplex_unskew(dimensions);
        sum = linear_weigh(sum, 1, corner_in_box(box, keys, away, slope_axis), simplex_gain(dimensions));
    }
    return sum;
}

// With a falloff q at a distance d, a corner stretches its unit gradient by q^4 across the way to the sample,
// and by q^3 (q - 8 d^2) along it. Neither is larger than 1/16, which both are at the corner itself.
static double simplex_steepest(const NoiseSettings *settings) {
    return (settings->dimensions + 1) * simplex_gain(settings->dimensions) / 16;
}

const KindBounds SIMPLEX_BOUNDS = {simplex_in_box, simplex_steepest};
