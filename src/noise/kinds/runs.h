// Cuts a batch into runs of vectors in which no lane leaves its cell, and hashes each run's corners once.
//
// Hashing costs more than all the rest, and in a grid each lane stays in one cell for many vectors. It is a
// pass of its own even for scattered points, since a processor can overlap several turns of a short loop, but
// would stall on one long chain of multiplications.
#pragma once

#include "noise/kinds.h"
#include "noise/lanes.h"

enum { RUNS_ROOM = 4 * BATCH_SIZE / SIMD_LANES }; // a whole batch in two dimensions

typedef struct {
    // A gradient's number in the low 4 bits, or a height's bits, at run << dimensions | corner. Bit `axis` of
    // a corner's number is set on the far side of that axis.
    Uints corners[RUNS_ROOM];
    int count;
    int starts[BATCH_SIZE / SIMD_LANES + 2]; // and the end of the last
} Runs;

// Finds as many as there is room for, from sample `from` of the batch's `count`.
void SIMD_NAME(runs_find)(Runs *runs, int dimensions, const CellPlaces places[AXIS_COUNT], int from,
                          int count);
// Fills in their corners.
void SIMD_NAME(runs_hash)(Runs *runs, const Lattice *lattice, Corners corners, int dimensions,
                          const CellPlaces places[AXIS_COUNT]);
