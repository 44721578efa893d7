// Bounds cellular and white noise.
#include "noise/bounds/kind_bounds.h"

#define TIE 1e-5 // floats may put two distances that differ by less than this in the wrong order

static double output_at_centre(const OctaveBox *box, CellularOutput output) {
    NoiseSettings settings = *box->settings;
    settings.output = output;
    return box->at(&settings, box->lattice, box->centre, NULL);
}

static double cellular_steepest(const NoiseSettings *settings) {
    return settings->output == CELLULAR_VALUE ? 0 : settings->output == CELLULAR_F2_LESS_F1 ? 2 : 1;
}

// By the triangle inequality, no distance changes by more than the sample moves. So neither does the least of
// them, or the second least, and the nearest point stays the same until those two can meet.
static Linear cellular_in_box(const OctaveBox *box, int slope_axis) {
    CellularOutput output = box->settings->output;
    double move = metric_length(box->settings->metric, box->reach);
    if (slope_axis != OF_VALUE || move > 2) return LINEAR_UNKNOWN;
    bool jumps = output == CELLULAR_VALUE || cellular_is_place(output);
    if (jumps && output_at_centre(box, CELLULAR_F2_LESS_F1) <= 2 * move + TIE) return LINEAR_UNKNOWN;
    Linear linear = linear_constant(output_at_centre(box, output));
    if (cellular_is_place(output)) // the way to a point that stays where it is
        linear.slopes[cellular_place_axis(output)] = -box->reach[cellular_place_axis(output)];
    else
        linear.error = cellular_steepest(box->settings) * move;
    return linear;
}

const KindBounds CELLULAR_BOUNDS = {cellular_in_box, cellular_steepest};

static double white_steepest(const NoiseSettings *settings) {
    (void)settings;
    return 0;
}

// A box that is less than a cell across has a corner in every cell that it touches.
static Linear white_in_box(const OctaveBox *box, int slope_axis) {
    int dimensions = box->settings->dimensions;
    for (int axis = 0; axis < dimensions; axis++)
        if (box->reach[axis] >= 0.5 || slope_axis != OF_VALUE) return LINEAR_UNKNOWN;
    Interval range = INTERVAL_EMPTY;
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        CellPlace places[AXIS_COUNT] = {0};
        for (int axis = 0; axis < dimensions; axis++) {
            CellPlace centre = box->centre[axis];
            double way = floor(centre.fraction + (corner >> axis & 1 ? 1 : -1) * box->reach[axis]);
            places[axis] = (CellPlace){lattice_wrap(centre.cell + way, centre.period), centre.period, 0.5};
        }
        range = interval_include(range, box->at(box->settings, box->lattice, places, NULL));
    }
    return linear_of_interval(range);
}

const KindBounds WHITE_BOUNDS = {white_in_box, white_steepest};
