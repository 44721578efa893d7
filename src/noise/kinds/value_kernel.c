// Value noise: each corner of a cell is a random height, and the heights are faded together.
#include "noise/kinds/blend.h"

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

SIMD_INLINE void value_lanes(FadeTerms fade, const Lattice *restrict lattice, int dimensions, bool sloped,
                             const CellPlaces *restrict places, int count, Tally tally) {
    Held held = held_nothing(places);
    Floats heights[CELL_CORNERS] = {0};
    for (int at = 0; at < count; at += SIMD_LANES) {
        if (has_moved(places, dimensions, at, &held)) {
            Uints keys[CELL_CORNERS];
            corner_hashes(lattice, dimensions, places, at, keys);
#pragma GCC unroll 8
            for (int corner = 0; corner < 1 << dimensions; corner++)
                heights[corner] = heights_of(bits_of(keys[corner]));
        }
        Floats fractions[AXIS_COUNT], values[CELL_CORNERS];
        fractions_load(places, dimensions, at, fractions);
#pragma GCC unroll CELL_CORNERS
        for (int corner = 0; corner < 1 << dimensions; corner++) values[corner] = heights[corner];
        tally_blend(&tally, fade, dimensions, sloped, at, fractions, values, NULL);
    }
}

SIMD_INLINE void value_in_any_dimensions(const NoiseSettings *settings, const Lattice *lattice, bool sloped,
                                         const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    FadeTerms fade = fade_terms(settings->fade);
    if (settings->dimensions == 2)
        value_lanes(fade, lattice, 2, sloped, places, count, tally);
    else if (settings->dimensions == 3)
        value_lanes(fade, lattice, 3, sloped, places, count, tally);
    else
        value_lanes(fade, lattice, 4, sloped, places, count, tally);
}

static void value_batch(const NoiseSettings *settings, const Lattice *lattice,
                        const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    value_in_any_dimensions(settings, lattice, false, places, count, tally);
}

static void value_sloped(const NoiseSettings *settings, const Lattice *lattice,
                         const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    value_in_any_dimensions(settings, lattice, true, places, count, tally);
}

const KindKernels SIMD_NAME(value_kernels) = {value_at, value_batch, value_sloped};
