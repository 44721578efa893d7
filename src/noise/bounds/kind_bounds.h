// What a kind of noise can prove about one octave within a box. Lengths are in the octave's cells.
#pragma once

#include "base/linear.h"
#include "noise/kernels.h"

enum { OF_VALUE = -1 }; // in place of the axis along which a slope is taken

typedef struct {
    const NoiseSettings *settings;
    const Lattice *lattice;
    OctaveAt *at;
    CellPlace centre[AXIS_COUNT]; // on the slanted lattice, for a kind that has one
    double reach[AXIS_COUNT];     // half of each side; never slanted
} OctaveBox;

typedef struct KindBounds {
    // Of the value or of a slope, in exact arithmetic. LINEAR_UNKNOWN if the box is too large to be of use.
    Linear (*in_box)(const OctaveBox *box, int slope_axis);
    // No slope along an axis is steeper, anywhere.
    double (*steepest)(const NoiseSettings *settings);
} KindBounds;

extern const KindBounds BLENDED_BOUNDS, SIMPLEX_BOUNDS, CELLULAR_BOUNDS, WHITE_BOUNDS;

// The lattice lines round an interval that is less than a cell long: two of them, or three if it crosses one.
typedef struct {
    int first, count; // the first is counted from the centre's cell
    uint32_t keys[3];
} LatticeLines;

static inline LatticeLines lattice_lines_round(const OctaveBox *box, int axis, double reach) {
    CellPlace place = box->centre[axis];
    bool before = place.fraction - reach<0, after = place.fraction + reach> 1;
    LatticeLines lines = {-before, 2 + (before || after)};
    uint32_t cell = before ? (place.cell ? place.cell : place.period) - 1 : place.cell;
    for (int i = 0; i < lines.count; i++, cell = lattice_next(cell, place.period))
        lines.keys[i] = lattice_key(box->lattice, axis, cell);
    return lines;
}

// The lines of the slanted lattice through every corner that reaches the box. Gives how many points they meet
// at, or 0 if the box is too large.
int simplex_corners_round(const OctaveBox *box, LatticeLines lines[AXIS_COUNT]);

static inline void gradient_at(const OctaveBox *box, const uint32_t keys[AXIS_COUNT],
                               double gradient[AXIS_COUNT]) {
    int dimensions = box->settings->dimensions, number = lattice_gradient(box->lattice, dimensions, keys);
    for (int axis = 0; axis < dimensions; axis++) gradient[axis] = gradients_in(dimensions)[axis][number];
}
