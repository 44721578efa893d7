// Value noise: each corner of a cell is a random height, and the heights are faded together.
#include "noise/kinds/blend.h"
#include "noise/kinds/blend_lanes.h"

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

static void value_batch(const NoiseSettings *settings, const Lattice *lattice,
                        const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    blend_batch(CORNERS_HEIGHTS, false, settings, lattice, places, count, tally);
}

static void value_sloped(const NoiseSettings *settings, const Lattice *lattice,
                         const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    blend_batch(CORNERS_HEIGHTS, true, settings, lattice, places, count, tally);
}

const KindKernels SIMD_NAME(value_kernels) = {value_at, value_batch, value_sloped};
