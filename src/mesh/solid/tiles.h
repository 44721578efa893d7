// Proves parts of a slab to be all air or all solid, from the field's bounds. Private to src/mesh/solid.
//
// A tile is some columns and rows, through the whole slab. Its bounds take in one more sample on each side,
// so no edge that crosses the surface ends in a skipped tile, and the values there are never needed.
#pragma once

#include "mesh/solid/job.h"
#include "mesh/solid/signs.h"

enum { TILE_COLUMNS = SIGN_GRAIN, TILE_ROWS = 8 };
enum { TILE_AIR, TILE_SOLID, TILE_MIXED };

// Columns and rows of samples, without `right` and `bottom`.
typedef struct {
    int left, top, right, bottom;
} Patch;

// All of this lies in the worker's memory.
typedef struct {
    int across, down;
    uint8_t *states;    // for each tile
    bool *row_is_mixed; // for each row of tiles: whether any is
    Patch *patches;     // which cover the mixed tiles
    int patch_count;
} Tiles;

// For the slices from `first` to `last`.
bool tiles_survey(Tiles *tiles, const SolidJob *job, SolidWorker *worker, int first, int last);
