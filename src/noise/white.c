// White noise at one point: a random height for each cell.
#include "noise/kinds.h"

double white_at(const NoiseSettings *settings, const Lattice *lattice, const CellPlace places[3],
                double *slope) {
    (void)slope;
    uint32_t keys = 0;
    for (int axis = 0; axis < (settings->dimensions == 3 ? 3 : 2); axis++) {
        CellPlace place = places[axis];
        // Grids round a coordinate to 2^-32 of a cell, and must not land in another cell than this does.
        uint32_t cell = place.fraction >= 1 - 0x1p-33 ? lattice_next(place.cell, place.period) : place.cell;
        keys ^= lattice_key(lattice, axis, cell);
    }
    return lattice_height(lattice_bits(keys));
}
