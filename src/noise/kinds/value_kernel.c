// Value noise: each corner of a cell is a random height, and the heights are faded together.
#include "noise/kinds/blend.h"
#include "noise/kinds/octave.h"

SIMD_INLINE double value_point(Fade fade, const Lattice *lattice, const CellPlace places[AXIS_COUNT],
                               int dimensions, double *slope) {
    uint32_t keys[AXIS_COUNT][2] = {{0}};
    corner_keys(lattice, places, dimensions, keys);
    Corner corners[CELL_CORNERS];
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        uint32_t bits = lattice_bits(keys[0][corner & 1] ^ keys[1][corner >> 1 & 1] ^
                                     keys[2][corner >> 2 & 1] ^ keys[3][corner >> 3]);
        corners[corner] = (Corner){lattice_height(bits), {0}};
    }
    return blend_corners(corners, fade, places, dimensions, slope);
}

static double value_at(const NoiseSettings *settings, const Lattice *lattice,
                       const CellPlace places[AXIS_COUNT], double *slope) {
    if (settings->dimensions == 4) return value_point(settings->fade, lattice, places, 4, slope);
    return settings->dimensions == 2 ? value_point(settings->fade, lattice, places, 2, slope)
                                     : value_point(settings->fade, lattice, places, 3, slope);
}

SIMD_INLINE void corner_heights(const Lattice *lattice, int dimensions, const CellPlaces places[AXIS_COUNT],
                                int at, Floats *heights) {
    Span spans[AXIS_COUNT] = {0};
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++)
        spans[axis] = span_load(lattice, true, &places[axis], axis, at);
#pragma GCC unroll CELL_CORNERS
    for (int corner = 0; corner < 1 << dimensions; corner++)
        heights[corner] = heights_of(bits_of(spans[0].keys[corner & 1] ^ spans[1].keys[corner >> 1 & 1] ^
                                             spans[2].keys[corner >> 2 & 1] ^ spans[3].keys[corner >> 3]));
}

SIMD_INLINE void value_lanes(FadeTerms fade, const Lattice *restrict lattice, int dimensions,
                             const CellPlaces *restrict places, int count, Tally tally) {
    Held held = held_nothing(places);
    Floats heights[CELL_CORNERS] = {0}, fractions[AXIS_COUNT];
    for (int at = 0; at < count; at += SIMD_LANES) {
        if (has_moved(places, dimensions, at, &held))
            corner_heights(lattice, dimensions, places, at, heights);
        fractions_load(places, dimensions, at, fractions);
        tally_add(&tally, at, blend_lanes(fade, dimensions, heights, fractions));
    }
}

static void value_batch(const NoiseSettings *settings, const Lattice *lattice,
                        const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    if (settings->dimensions == 2)
        value_lanes(fade_terms(settings->fade), lattice, 2, places, count, tally);
    else if (settings->dimensions == 3)
        value_lanes(fade_terms(settings->fade), lattice, 3, places, count, tally);
    else
        value_lanes(fade_terms(settings->fade), lattice, 4, places, count, tally);
}

const KindKernels SIMD_NAME(value_kernels) = {value_at, value_batch};
