// Value noise at one point: each corner is a random height.
#include "noise/blend.h"

UNROLLED double value(Fade fade, const Lattice *lattice, const CellPlace places[3], int dimensions,
                      double *slope) {
    uint32_t keys[3][2] = {{0}};
    corner_keys(lattice, places, dimensions, keys);
    Corner corners[8];
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        uint32_t bits = lattice_bits(keys[0][corner & 1] ^ keys[1][corner >> 1 & 1] ^ keys[2][corner >> 2]);
        corners[corner] = (Corner){lattice_height(bits), {0}};
    }
    return blend_corners(corners, fade, places, dimensions, slope);
}

double value_at(const NoiseSettings *settings, const Lattice *lattice, const CellPlace places[3],
                double *slope) {
    return settings->dimensions == 2 ? value(settings->fade, lattice, places, 2, slope)
                                     : value(settings->fade, lattice, places, 3, slope);
}
