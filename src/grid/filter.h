// Filters that look at each sample's neighbours. Voids stay void and are otherwise ignored.
#pragma once

#include "grid/grid.h"

// A Gaussian of `sigma` samples, cut off at 4 sigma. Unless the grid wraps, the edge's values go on.
Grid *grid_blur(const Grid *grid, double sigma, bool wrap, Error *error);

// The length of the gradient, by central differences, or one-sided ones at an edge or a void.
Grid *grid_slope(const Grid *grid, bool wrap, Error *error);
