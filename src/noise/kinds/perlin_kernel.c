// Perlin noise: each corner of a cell is a ramp through 0, along its gradient, and the ramps are faded
// together.
#include "noise/kinds/blend.h"
#include "noise/kinds/blend_lanes.h"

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

static void perlin_batch(const NoiseSettings *settings, const Lattice *lattice,
                         const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    blend_batch(CORNERS_GRADIENTS, false, settings, lattice, places, count, tally);
}

static void perlin_sloped(const NoiseSettings *settings, const Lattice *lattice,
                          const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    blend_batch(CORNERS_GRADIENTS, true, settings, lattice, places, count, tally);
}

const KindKernels SIMD_NAME(perlin_kernels) = {perlin_at, perlin_batch, perlin_sloped};
