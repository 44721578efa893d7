// What the kinds share for one octave in vector code.
#pragma once

#include "noise/kinds/corners.h"

SIMD_INLINE void tally_add(const Tally *tally, int at, Floats value) {
    __builtin_prefetch(tally->ahead + at, 0, 2);
    if (tally->fold != FOLD_NONE)
        value = tally->fold == FOLD_RIDGE ? ridge_of(value, tally->per_bound) : floats_abs(value);
    floats_store(tally->sums + at,
                 (tally->started ? floats_load(tally->sums + at) : (Floats){0}) + value * tally->weight);
}

// The slopes are in cells, along the axes before any slant.
SIMD_INLINE void tally_add_sloped(const Tally *tally, int dimensions, int at, Floats value,
                                  const Floats slopes[AXIS_COUNT]) {
    tally_add(tally, at, value);
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        float *sum = tally->sums + (1 + axis) * BATCH_SIZE + at;
        Floats slope = slopes[axis];
        if (tally->fold != FOLD_NONE) slope = folded_slope(tally->fold, tally->per_bound, value, slope);
        floats_store(sum, (tally->started ? floats_load(sum) : (Floats){0}) + slope * tally->slope_weight);
    }
}

// The cells that the lanes were last in. Hashing a cell's corners costs more than all the rest, and in a grid
// each lane stays in one cell for many vectors, so a kernel keeps the corners until has_moved says otherwise.
typedef struct {
    Uints cells[AXIS_COUNT];
} Held;

SIMD_INLINE Held held_nothing(const CellPlaces places[AXIS_COUNT]) {
    return (Held){{~cells_load(&places[0], 0)}};
}

SIMD_INLINE bool has_moved(const CellPlaces places[AXIS_COUNT], int dimensions, int at, Held *held) {
    Uints changes = {0};
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        changes |= held->cells[axis] ^ cells_load(&places[axis], at);
        held->cells[axis] = cells_load(&places[axis], at);
    }
    return uints_any(changes);
}

SIMD_INLINE void fractions_load(const CellPlaces places[AXIS_COUNT], int dimensions, int at,
                                Floats fractions[AXIS_COUNT]) {
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) fractions[axis] = floats_load(places[axis].fractions + at);
}

SIMD_INLINE Floats ramp_of(int dimensions, Gradient gradient, const Floats away[AXIS_COUNT]) {
    Floats ramp = gradient.parts[0] * away[0];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 1; axis < dimensions; axis++) ramp += gradient.parts[axis] * away[axis];
    return ramp;
}
