// One octave of white noise at any places.
#include "noise/octave.h"

void SIMD_NAME(white_points)(const NoiseSettings *settings, const Lattice *lattice,
                             const CellPlaces places[3], int count, Tally tally) {
    for (int at = 0; at < count; at += SIMD_LANES) {
        Uints keys = keys_of(lattice, true, 0, cells_load(&places[0], at)) ^
                     keys_of(lattice, true, 1, cells_load(&places[1], at));
        if (settings->dimensions == 3) keys ^= keys_of(lattice, true, 2, cells_load(&places[2], at));
        tally_add(&tally, at, heights_of(bits_of(keys)));
    }
}
