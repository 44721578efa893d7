#include "grid/combine.h"

#include <math.h>
#include <stdint.h>

#include "grid/tiling.h"

const Grid *combine_leader(const Grid *const *grids, int count) {
    const Grid *leader = grids[0];
    for (int i = 1; i < count; i++)
        if (grids[i]->units > leader->units) leader = grids[i];
    return leader;
}

// The result tiles if each grid has the same period or is level.
static void combine_tiling(Grid *result, const Grid *const *grids, int count, int axis) {
    int first = 0;
    while (first < count - 1 && !grid_period(grids[first], axis)) first++;
    int period = grid_period(grids[first], axis);
    result->tiles[axis] = grids[first]->tiles[axis],
    result->repeats_edge[axis] = grids[first]->repeats_edge[axis];
    for (int i = 0; period && i < count; i++)
        if (grid_period(grids[i], axis) != period && !tiling_is_level(grids[i], axis))
            tiling_forget(result, axis);
}

Grid *combine_new_result(const Grid *const *grids, int count, Error *error) {
    for (int i = 1; i < count; i++)
        if (!grid_same_size(grids[0], grids[i], error)) return NULL;
    const Grid *leader = combine_leader(grids, count);
    Grid *result = grid_like(leader, error);
    if (!result) return NULL;
    for (int i = 0; i < count; i++)
        if (!result->place.known && grids[i] != leader) place_assign(&result->place, &grids[i]->place);
    for (int axis = 0; axis < 2; axis++) combine_tiling(result, grids, count, axis);
    return result;
}

void combine_keep_voids(float *results, const float *sources, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(sources[i])) results[i] = NAN;
}
