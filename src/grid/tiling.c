#include "grid/tiling.h"

#include <string.h>

void tiling_forget(Grid *grid, int axis) { grid->tiles[axis] = grid->repeats_edge[axis] = false; }

void tiling_declare(Grid *grid, bool tiles) {
    for (int axis = 0; axis < 2; axis++) {
        if (!tiles) tiling_forget(grid, axis);
        grid->tiles[axis] = tiles && !grid->repeats_edge[axis];
    }
}

bool tiling_is_level(const Grid *grid, int axis) {
    for (int row = axis; row < grid->height; row++) {
        const float *values = grid_row(grid, row), *before = values - (axis ? grid->width : 1);
        for (int i = !axis; i < grid->width; i++)
            if (values[i] != before[i]) return false;
    }
    return true;
}

Grid *tiling_drop_edges(const Grid *original, Error *error) {
    const bool *repeats = original->repeats_edge;
    Grid *open =
        grid_crop(original, 0, 0, original->width - repeats[0], original->height - repeats[1], error);
    for (int axis = 0; open && axis < 2; axis++) open->tiles[axis] |= repeats[axis];
    return open;
}

Grid *tiling_restore_edges(const Grid *result, const Grid *original, Error *error) {
    Grid *closed = grid_like(original, error);
    if (!closed) return NULL;
    closed->place.holds_other_values = result->place.holds_other_values;
    for (int row = 0; row < closed->height; row++) {
        const float *values = grid_row(result, row % result->height);
        memcpy(grid_row(closed, row), values, result->width * sizeof *values);
        if (closed->width > result->width) grid_row(closed, row)[result->width] = values[0];
    }
    return closed;
}
