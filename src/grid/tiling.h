// Keeps track of whether a grid tiles, as other grids are made from it.
#pragma once

#include "grid/grid.h"

// Says that a grid tiles both ways, or neither way. One that is known to repeat its edge goes on doing so.
void tiling_declare(Grid *grid, bool tiles);
void tiling_forget(Grid *grid, int axis);

// Whether no value changes along an axis. Such a grid fits any period.
bool tiling_is_level(const Grid *grid, int axis);

// For work that can wrap only when the first sample follows the last. The first gives a copy without the
// repeated edges, and the second gives a copy of the result with those of `original` put back.
Grid *tiling_drop_edges(const Grid *original, Error *error);
Grid *tiling_restore_edges(const Grid *result, const Grid *original, Error *error);
