// White noise: a random height for each cell.
#include "noise/kinds/octave.h"

static double white_at(const NoiseSettings *settings, const Lattice *lattice,
                       const CellPlace places[AXIS_COUNT], double *slope) {
    (void)slope;
    uint32_t keys = 0;
    for (int axis = 0; axis < settings->dimensions; axis++) {
        CellPlace place = places[axis];
        // Grids round a coordinate to 2^-32 of a cell, and must not land in another cell than this does.
        uint32_t cell = place.fraction >= 1 - 0x1p-33 ? lattice_next(place.cell, place.period) : place.cell;
        keys ^= lattice_key(lattice, axis, cell);
    }
    return lattice_height(lattice_bits(keys));
}

SIMD_INLINE Floats white_lanes(const Lattice *lattice, int dimensions, const CellPlaces places[AXIS_COUNT],
                               int at) {
    Uints keys = keys_of(lattice, true, 0, cells_load(&places[0], at)) ^
                 keys_of(lattice, true, 1, cells_load(&places[1], at));
    if (dimensions > 2) keys ^= keys_of(lattice, true, 2, cells_load(&places[2], at));
    if (dimensions > 3) keys ^= keys_of(lattice, true, 3, cells_load(&places[3], at));
    return heights_of(bits_of(keys));
}

static void white_batch(const NoiseSettings *settings, const Lattice *lattice,
                        const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    for (int at = 0; at < count; at += SIMD_LANES)
        tally_add(&tally, at, white_lanes(lattice, settings->dimensions, places, at));
}

static void white_sloped(const NoiseSettings *settings, const Lattice *lattice,
                         const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    for (int at = 0; at < count; at += SIMD_LANES)
        tally_add_sloped(&tally, settings->dimensions, at,
                         white_lanes(lattice, settings->dimensions, places, at), (Floats[AXIS_COUNT]){0});
}

const KindKernels SIMD_NAME(white_kernels) = {white_at, white_batch, white_sloped};
