// The bounds of simplex noise must add up every corner that reaches the box. A corner that was left out would
// add so little that the slack in the bounds could hide it from a test of values.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "noise/bounds/kind_bounds.h"
#include "noise/slant.h"

// From 0 up to 1.
static double draw(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return (*state >> 8) * 0x1p-24;
}

// From the box to a point of the slanted lattice, which is counted from the centre's cell.
static double squared_distance(const OctaveBox *box, const int point[AXIS_COUNT]) {
    int dimensions = box->settings->dimensions;
    double total = 0, square = 0;
    for (int axis = 0; axis < dimensions; axis++) total += point[axis] - box->centre[axis].fraction;
    for (int axis = 0; axis < dimensions; axis++) {
        double away = point[axis] - box->centre[axis].fraction - total * simplex_unskew(dimensions);
        double gap = fmax(fabs(away) - box->reach[axis], 0);
        square += gap * gap;
    }
    return square;
}

// Gives how many of the points that reach the box are not corners of its centre's cell.
static int check_points(const OctaveBox *box, const LatticeLines lines[AXIS_COUNT]) {
    int dimensions = box->settings->dimensions, beyond = 0;
    for (int number = 0; number < 1 << 2 * dimensions; number++) {
        int point[AXIS_COUNT];
        bool is_listed = true, is_beyond = false;
        for (int axis = 0; axis < dimensions; axis++) {
            int line = point[axis] = (number >> 2 * axis & 3) - 1;
            is_listed &= line >= lines[axis].first && line < lines[axis].first + lines[axis].count;
            is_beyond |= line < 0 || line > 1;
        }
        if (squared_distance(box, point) >= 0.5 - 1e-9) continue;
        assert_true(is_listed);
        beyond += is_beyond;
    }
    return beyond;
}

static void every_corner_that_reaches_a_box_is_listed(void **state) {
    (void)state;
    static const Lattice lattice = {.hashed = true};
    uint32_t random = 1;
    for (int dimensions = 2; dimensions <= AXIS_COUNT; dimensions++) {
        int beyond = 0;
        for (int turn = 0; turn < 3000; turn++) {
            OctaveBox box = {&(NoiseSettings){.dimensions = dimensions}, &lattice};
            for (int axis = 0; axis < dimensions; axis++) {
                box.centre[axis] = (CellPlace){.cell = 5, .fraction = draw(&random)};
                box.reach[axis] = draw(&random) < 0.3 ? 0 : 0.3 * draw(&random);
            }
            LatticeLines lines[AXIS_COUNT];
            if (simplex_corners_round(&box, lines)) beyond += check_points(&box, lines);
        }
        assert_true(beyond > 50);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_corner_that_reaches_a_box_is_listed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
