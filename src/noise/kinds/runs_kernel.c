#include "noise/kinds/runs.h"

#include "noise/kinds/corners.h"

// Points that leap over whole cells are taken to be scattered, and every vector of them to be a run.
SIMD_INLINE void find_starts(Runs *restrict runs, int dimensions, const CellPlaces *restrict places, int from,
                             int count) {
    int room = RUNS_ROOM >> dimensions, found = 1, at = from + SIMD_LANES;
    bool scattered = at < count && places[0].cells[at] - places[0].cells[from] + 1 > 2 &&
                     places[1].cells[at] - places[1].cells[from] + 1 > 2;
    runs->starts[0] = from;
    for (; scattered && at < count && found <= room; at += SIMD_LANES) runs->starts[found++] = at;
    for (; at < count && found <= room; at += SIMD_LANES) {
        Uints changes = {0};
#pragma GCC unroll AXIS_COUNT
        for (int axis = 0; axis < dimensions; axis++)
            changes |= cells_load(&places[axis], at) ^ cells_load(&places[axis], at - SIMD_LANES);
        runs->starts[found] = at;
        found += uints_any(changes);
    }
    runs->starts[found] = count;
    runs->count = found < room ? found : room;
}

void SIMD_NAME(runs_find)(Runs *runs, int dimensions, const CellPlaces places[AXIS_COUNT], int from,
                          int count) {
    if (dimensions == 2)
        find_starts(runs, 2, places, from, count);
    else if (dimensions == 3)
        find_starts(runs, 3, places, from, count);
    else
        find_starts(runs, 4, places, from, count);
}

SIMD_INLINE void hash_runs(Runs *restrict runs, const Lattice *restrict lattice, Corners corners,
                           int dimensions, const CellPlaces *restrict places) {
    for (int run = 0; !lattice->hashed && run < runs->count; run++) {
        Uints cells[AXIS_COUNT];
        uint32_t periods[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
        for (int axis = 0; axis < dimensions; axis++)
            cells[axis] = cells_load(&places[axis], runs->starts[run]), periods[axis] = places[axis].period;
        corners_from_table(lattice, dimensions, cells, periods, runs->corners + (run << dimensions));
    }
    for (int run = 0; lattice->hashed && run < runs->count; run++)
        corners_from_hash(lattice, corners, dimensions, places, runs->starts[run],
                          runs->corners + (run << dimensions));
}

void SIMD_NAME(runs_hash)(Runs *runs, const Lattice *lattice, Corners corners, int dimensions,
                          const CellPlaces places[AXIS_COUNT]) {
    if (dimensions == 2)
        hash_runs(runs, lattice, corners, 2, places);
    else if (dimensions == 3)
        hash_runs(runs, lattice, corners, 3, places);
    else
        hash_runs(runs, lattice, corners, 4, places);
}
