// Proves that simplex noise stays within [-1, 1], by bounding it over ever smaller boxes that cover a cell.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdbool.h>

#include "noise/slant.h"

// Far more than the rounding of these few operations in doubles.
static const double MARGIN = 1e-9, SMALLEST_HALF_SIDE = 1e-8;

// The most that a corner at this distance can add, which is when its unit gradient aims at the sample.
static double reach(double distance) {
    double falloff = distance * distance < 0.5 ? 0.5 - distance * distance : 0;
    return falloff * falloff * falloff * falloff * distance;
}

// Unskewing lengthens nothing, so each distance changes by no more than the box's half diagonal; and reach()
// rises to one peak, then falls. Counting all of the cell's corners covers every simplex in it.
static double bound_over(int dimensions, const double centre[4], double half_side) {
    double radius = half_side * sqrt(dimensions), peak = sqrt(1.0 / 18), sum = 0;
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        double away[4] = {0}, total = 0, square = 0;
        for (int axis = 0; axis < dimensions; axis++)
            total += away[axis] = centre[axis] - (corner >> axis & 1);
        for (int axis = 0; axis < dimensions; axis++) {
            double step = away[axis] - total * simplex_unskew(dimensions);
            square += step * step;
        }
        double nearest = sqrt(square) - radius, furthest = nearest + 2 * radius;
        sum += reach(nearest > peak ? nearest : furthest < peak ? furthest : peak);
    }
    return sum;
}

static bool is_bounded(int dimensions, double gain, const double centre[4], double half_side) {
    // The bound is the same when axes are swapped, so only boxes that touch x >= y >= z >= w need be covered.
    for (int axis = 1; axis < dimensions; axis++)
        if (centre[axis - 1] + 2 * half_side < centre[axis]) return true;
    // It is also the same on the other side of the cell's centre.
    if (centre[0] + centre[dimensions - 1] - 2 * half_side > 1) return true;
    if (gain * bound_over(dimensions, centre, half_side) <= 1 - MARGIN) return true;
    if (half_side < SMALLEST_HALF_SIDE || gain * bound_over(dimensions, centre, 0) > 1) return false;
    for (int part = 0; part < 1 << dimensions; part++) {
        double inner[4];
        for (int axis = 0; axis < 4; axis++)
            inner[axis] = centre[axis] + ((part >> axis & 1) - 0.5) * half_side;
        if (!is_bounded(dimensions, gain, inner, half_side / 2)) return false;
    }
    return true;
}

static void the_gain_is_safe_and_nearly_the_largest(void **state) {
    (void)state;
    const double middle[4] = {0.5, 0.5, 0.5, 0.5};
    for (int dimensions = 2; dimensions <= 4; dimensions++) {
        assert_true(is_bounded(dimensions, simplex_gain(dimensions), middle, 0.5));
        assert_false(is_bounded(dimensions, 1.01 * simplex_gain(dimensions), middle, 0.5));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_gain_is_safe_and_nearly_the_largest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
