// What the kinds share for one octave in vector code.
#pragma once

#include "noise/lanes.h"

SIMD_INLINE void tally_add(const Tally *tally, int at, Floats value) {
    if (tally->fold != FOLD_NONE)
        value = tally->fold == FOLD_RIDGE ? ridge_of(value, tally->per_bound) : floats_abs(value);
    floats_store(tally->sums + at,
                 (tally->started ? floats_load(tally->sums + at) : (Floats){0}) + value * tally->weight);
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

typedef struct {
    Floats parts[AXIS_COUNT];
} Gradient;

// `table` has a row for each axis.
SIMD_INLINE Gradient gradient_parts(const float (*table)[16], int dimensions, Uints numbers) {
    return (Gradient){{floats_of_16(table[0], numbers), floats_of_16(table[1], numbers),
                       dimensions > 2 ? floats_of_16(table[2], numbers) : (Floats){0},
                       dimensions > 3 ? floats_of_16(table[3], numbers) : (Floats){0}}};
}

SIMD_INLINE Floats ramp_of(int dimensions, Gradient gradient, const Floats away[AXIS_COUNT]) {
    Floats ramp = gradient.parts[0] * away[0];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 1; axis < dimensions; axis++) ramp += gradient.parts[axis] * away[axis];
    return ramp;
}

// Bit `axis` of a corner's number is set on the far side of that axis.
SIMD_INLINE void corner_gradients(const Lattice *lattice, bool hashed, const float (*table)[16],
                                  int dimensions, const CellPlaces places[AXIS_COUNT], int at,
                                  Gradient *corners) {
    Span spans[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++)
        spans[axis] = span_load(lattice, hashed, &places[axis], axis, at);
#pragma GCC unroll CELL_CORNERS
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        Uints keys = spans[0].keys[corner & 1];
        int last = dimensions - 1;
#pragma GCC unroll AXIS_COUNT
        for (int axis = 1; axis < last; axis++)
            keys = keys_join(lattice, hashed, keys, spans[axis].keys[corner >> axis & 1]);
        corners[corner] = gradient_parts(
            table, dimensions, gradients_of(lattice, hashed, keys, spans[last].keys[corner >> last]));
    }
}

SIMD_INLINE Floats blend_face(const Floats corners[4], Floats u, Floats v) {
    return mixes(mixes(corners[0], corners[1], u), mixes(corners[2], corners[3], u), v);
}

SIMD_INLINE Floats blend_lanes(FadeTerms fade, int dimensions, const Floats *corners,
                               const Floats fractions[AXIS_COUNT]) {
    Floats u = fades(fade, fractions[0]), v = fades(fade, fractions[1]), faces[4];
#pragma GCC unroll 4
    for (int face = 0; face < 1 << (dimensions - 2); face++)
        faces[face] = blend_face(corners + 4 * face, u, v);
    if (dimensions == 2) return faces[0];
    if (dimensions == 3) return mixes(faces[0], faces[1], fades(fade, fractions[2]));
    return blend_face(faces, fades(fade, fractions[2]), fades(fade, fractions[3]));
}
