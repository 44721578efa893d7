// What the kinds share for one octave at any places. Private to src/noise.
#pragma once

#include "noise/lanes.h"

// Where an octave's values go: each is folded, weighted and added to its sum.
typedef struct {
    float *sums;
    bool started; // until then the sums are unset
    Fold fold;
    float weight, per_bound;
} Tally;

SIMD_INLINE void tally_add(const Tally *tally, int at, Floats value) {
    if (tally->fold != FOLD_NONE)
        value = tally->fold == FOLD_RIDGE ? ridge_of(value, tally->per_bound) : floats_abs(value);
    floats_store(tally->sums + at,
                 (tally->started ? floats_load(tally->sums + at) : (Floats){0}) + value * tally->weight);
}

typedef void OctaveKernel(const NoiseSettings *settings, const Lattice *lattice, const CellPlaces places[3],
                          int count, Tally tally);
OctaveKernel SIMD_NAME(perlin_points), SIMD_NAME(value_points), SIMD_NAME(simplex_points),
    SIMD_NAME(cellular_points), SIMD_NAME(white_points);

// The cells that the lanes were last in.
typedef struct {
    Uints cells[3];
} Held;

SIMD_INLINE Held held_nothing(const CellPlaces places[3]) { return (Held){{~cells_load(&places[0], 0)}}; }

SIMD_INLINE bool has_moved(const CellPlaces places[3], int dimensions, int at, Held *held) {
    Uints changes = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) {
        changes |= held->cells[axis] ^ cells_load(&places[axis], at);
        held->cells[axis] = cells_load(&places[axis], at);
    }
    return uints_any(changes);
}

SIMD_INLINE void fractions_load(const CellPlaces places[3], int dimensions, int at, Floats fractions[3]) {
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) fractions[axis] = floats_load(places[axis].fractions + at);
}

typedef struct {
    Floats parts[3];
} Gradient;

// `table` has a row for each axis.
SIMD_INLINE Gradient gradient_parts(const float (*table)[16], int dimensions, Uints numbers) {
    return (Gradient){{floats_of_16(table[0], numbers), floats_of_16(table[1], numbers),
                       dimensions == 3 ? floats_of_16(table[2], numbers) : (Floats){0}}};
}

SIMD_INLINE Floats ramp_of(int dimensions, Gradient gradient, const Floats away[3]) {
    Floats flat = gradient.parts[0] * away[0] + gradient.parts[1] * away[1];
    return dimensions == 3 ? flat + gradient.parts[2] * away[2] : flat;
}

// Bit `axis` of a corner's number is set on the far side of that axis.
SIMD_INLINE void corner_gradients(const Lattice *lattice, bool hashed, const float (*table)[16],
                                  int dimensions, const CellPlaces places[3], int at, Gradient *corners) {
    Span spans[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++)
        spans[axis] = span_load(lattice, hashed, &places[axis], axis, at);
#pragma GCC unroll 8
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        Uints x = spans[0].keys[corner & 1], y = spans[1].keys[corner >> 1 & 1];
        corners[corner] =
            gradient_parts(table, dimensions,
                           dimensions == 2 ? gradients_of(lattice, hashed, x, y)
                                           : gradients_of(lattice, hashed, keys_join(lattice, hashed, x, y),
                                                          spans[2].keys[corner >> 2]));
    }
}

SIMD_INLINE Floats blend_lanes(FadeTerms fade, int dimensions, const Floats *corners,
                               const Floats fractions[3]) {
    Floats u = fades(fade, fractions[0]), v = fades(fade, fractions[1]);
    Floats near = mixes(mixes(corners[0], corners[1], u), mixes(corners[2], corners[3], u), v);
    if (dimensions == 2) return near;
    return mixes(near, mixes(mixes(corners[4], corners[5], u), mixes(corners[6], corners[7], u), v),
                 fades(fade, fractions[2]));
}
