// Perlin noise at one point: each corner is a ramp through 0, along its gradient.
#include "noise/blend.h"

UNROLLED double perlin(Fade fade, const Lattice *lattice, const CellPlace places[3], int dimensions,
                       double *slope) {
    uint32_t keys[3][2] = {{0}};
    corner_keys(lattice, places, dimensions, keys);
    Corner corners[8];
#pragma GCC unroll 8
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        uint32_t own[3] = {keys[0][corner & 1], keys[1][corner >> 1 & 1], keys[2][corner >> 2]};
        int gradient = lattice_gradient(lattice, dimensions, own);
        corners[corner] = (Corner){0};
        for (int axis = 0; axis < dimensions; axis++) {
            double part = dimensions == 2 ? GRADIENTS_2D[axis][gradient] : GRADIENTS_3D[axis][gradient];
            corners[corner].slope[axis] = part;
            corners[corner].value += part * (places[axis].fraction - (corner >> axis & 1));
        }
    }
    return blend_corners(corners, fade, places, dimensions, slope);
}

double perlin_at(const NoiseSettings *settings, const Lattice *lattice, const CellPlace places[3],
                 double *slope) {
    if (settings->dimensions == 3) return perlin(settings->fade, lattice, places, 3, slope);
    // Point calls are nearly all of this last kind, which is worth a copy without the slopes.
    return slope ? perlin(settings->fade, lattice, places, 2, slope)
                 : perlin(settings->fade, lattice, places, 2, NULL);
}
