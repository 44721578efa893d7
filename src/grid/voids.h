// Finding and filling voids: samples that are NaN or infinite.
#pragma once

#include "grid/grid.h"

// Fails if there is one, with "the grid has a void at column 3, row 4, " and then `consequence`.
bool grid_refuse_voids(const Grid *grid, const char *consequence, Error *error);

// Stretches a membrane over each void, so a filled value lies within those round it.
Grid *grid_fill_voids(const Grid *grid, Error *error);
