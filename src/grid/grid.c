#include "grid/grid.h"

#include "base/limits.h"
#include "base/memory.h"

Grid *grid_new(int width, int height, Error *error) {
    if (width < 1 || height < 1 || width > LIMIT_SIDE || height > LIMIT_SIDE) {
        error_set(error, "a grid's sides must be 1 to %d, not %d x %d", LIMIT_SIDE, width, height);
        return NULL;
    }
    Grid *grid = memory_alloc(1, sizeof *grid, error);
    if (!grid) return NULL;
    *grid = (Grid){.width = width, .height = height, .to = {1, 1}};
    grid->values = memory_alloc((size_t)width * height, sizeof(float), error);
    if (grid->values) return grid;
    memory_free(grid);
    return NULL;
}

void grid_free(Grid *grid) {
    if (grid) memory_free(grid->values);
    memory_free(grid);
}
