// Figures that sum up a grid. Each leaves out the voids: samples that are NaN or infinite.
#pragma once

#include <stdint.h>

#include "grid/grid.h"

typedef struct {
    double min, max, mean, deviation; // NaN if every sample is a void
    size_t count, voids;
} GridStats;

GridStats grid_stats(const Grid *grid);

// Adds to the counts. The last bin includes `high`; if that equals `low`, the middle bin has them.
void grid_histogram(const Grid *grid, double low, double high, int bins, int *counts);

// Interpolates between the two nearest ranks. NaN if every sample is a void.
double grid_quantile(const Grid *grid, double share);

// The grids have the same size.
double grid_correlation(const Grid *a, const Grid *b);

// Treats -0 as 0, and all NaNs alike.
uint64_t grid_checksum(const Grid *grid);
