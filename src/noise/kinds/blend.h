// Fades between the corners of a cell, as Perlin and value noise do at a point. It is all
// inlined where `dimensions` is a constant, so that the loops unroll.
#pragma once

#include "base/simd.h"
#include "noise/kernels.h"

// What one corner says at the sample. Bit `axis` of a corner's number is set on the far side of that axis.
typedef struct {
    double value, slope[AXIS_COUNT];
} Corner;

SIMD_INLINE void corner_keys(const Lattice *lattice, const CellPlace places[AXIS_COUNT], int dimensions,
                             uint32_t keys[AXIS_COUNT][2]) {
    for (int axis = 0; axis < dimensions; axis++) {
        keys[axis][0] = lattice_key(lattice, axis, places[axis].cell);
        keys[axis][1] = lattice_key(lattice, axis, lattice_next(places[axis].cell, places[axis].period));
    }
}

// Halves the list of corners once for each axis.
SIMD_INLINE double blend_corners(Corner *corners, Fade fade, const CellPlace places[AXIS_COUNT],
                                 int dimensions, double *slope) {
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        double t = fade_value(fade, places[axis].fraction);
#pragma GCC unroll CELL_CORNERS / 2
        for (int pair = 0; pair < 1 << (dimensions - 1 - axis); pair++) {
            Corner near = corners[2 * pair], far = corners[2 * pair + 1];
            corners[pair].value = near.value + (far.value - near.value) * t;
            if (!slope) continue;
            for (int along = 0; along < dimensions; along++)
                corners[pair].slope[along] = near.slope[along] + (far.slope[along] - near.slope[along]) * t;
            corners[pair].slope[axis] += (far.value - near.value) * fade_slope(fade, places[axis].fraction);
        }
    }
    for (int axis = 0; slope && axis < dimensions; axis++) slope[axis] = corners[0].slope[axis];
    return corners[0].value;
}
