// Perlin noise: each corner of a cell is a ramp through 0, along its gradient, and the ramps are faded
// together.
#include "noise/kinds/blend.h"

SIMD_INLINE double perlin_point(Fade fade, const Lattice *lattice, const CellPlace places[AXIS_COUNT],
                                int dimensions, double *slope) {
    uint32_t keys[AXIS_COUNT][2] = {{0}};
    corner_keys(lattice, places, dimensions, keys);
    Corner corners[CELL_CORNERS];
#pragma GCC unroll CELL_CORNERS
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        uint32_t own[AXIS_COUNT] = {keys[0][corner & 1], keys[1][corner >> 1 & 1], keys[2][corner >> 2 & 1],
                                    keys[3][corner >> 3]};
        int gradient = lattice_gradient(lattice, dimensions, own);
        corners[corner] = (Corner){0};
        for (int axis = 0; axis < dimensions; axis++) {
            double part = gradients_in(dimensions)[axis][gradient];
            corners[corner].slope[axis] = part;
            corners[corner].value += part * (places[axis].fraction - (corner >> axis & 1));
        }
    }
    return blend_corners(corners, fade, places, dimensions, slope);
}

static double perlin_at(const NoiseSettings *settings, const Lattice *lattice,
                        const CellPlace places[AXIS_COUNT], double *slope) {
    if (settings->dimensions == 4) return perlin_point(settings->fade, lattice, places, 4, slope);
    if (settings->dimensions == 3) return perlin_point(settings->fade, lattice, places, 3, slope);
    // Point calls are nearly all of this last kind, which is worth a copy without the slopes.
    return slope ? perlin_point(settings->fade, lattice, places, 2, slope)
                 : perlin_point(settings->fade, lattice, places, 2, NULL);
}

SIMD_INLINE Floats ramp_at(int dimensions, const Gradient *corners, int corner,
                           const Floats fractions[AXIS_COUNT]) {
    Floats away[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) away[axis] = fractions[axis] - (float)(corner >> axis & 1);
    return ramp_of(dimensions, corners[corner], away);
}

SIMD_INLINE void perlin_lanes(FadeTerms fade, const Lattice *restrict lattice, int dimensions, bool sloped,
                              const CellPlaces *restrict places, int count, Tally tally) {
    Held held = held_nothing(places);
    Gradient corners[CELL_CORNERS];
    memset(corners, 0, sizeof *corners << dimensions);
    for (int at = 0; at < count; at += SIMD_LANES) {
        if (has_moved(places, dimensions, at, &held))
            corner_gradients(lattice, lattice->hashed, float_gradients_in(dimensions), dimensions, places, at,
                             corners);
        Floats fractions[AXIS_COUNT], values[CELL_CORNERS];
        fractions_load(places, dimensions, at, fractions);
#pragma GCC unroll CELL_CORNERS
        for (int corner = 0; corner < 1 << dimensions; corner++)
            values[corner] = ramp_at(dimensions, corners, corner, fractions);
        tally_blend(&tally, fade, dimensions, sloped, at, fractions, values, corners);
    }
}

SIMD_INLINE void perlin_in_any_dimensions(const NoiseSettings *settings, const Lattice *lattice, bool sloped,
                                          const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    FadeTerms fade = fade_terms(settings->fade);
    if (settings->dimensions == 2)
        perlin_lanes(fade, lattice, 2, sloped, places, count, tally);
    else if (settings->dimensions == 3)
        perlin_lanes(fade, lattice, 3, sloped, places, count, tally);
    else
        perlin_lanes(fade, lattice, 4, sloped, places, count, tally);
}

static void perlin_batch(const NoiseSettings *settings, const Lattice *lattice,
                         const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    perlin_in_any_dimensions(settings, lattice, false, places, count, tally);
}

static void perlin_sloped(const NoiseSettings *settings, const Lattice *lattice,
                          const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    perlin_in_any_dimensions(settings, lattice, true, places, count, tally);
}

const KindKernels SIMD_NAME(perlin_kernels) = {perlin_at, perlin_batch, perlin_sloped};
