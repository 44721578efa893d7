// Thermal erosion: what lies steeper than an angle slides to its neighbours.
#pragma once

#include "grid/grid.h"

typedef struct {
    double angle; // degrees
    double reach; // in the units of the extent; 0 for a sixteenth of the longer side
} Thermal;

Grid *grid_erode_thermal(const Grid *grid, const Thermal *thermal, Error *error);

// One round, in which each pair of neighbours trades height: some of what exceeds `angle`, and the share
// `creep` of their whole difference. The grid swaps its samples with `spare`, which has its size.
bool thermal_slide(Grid *grid, Grid *spare, double angle, float creep, Error *error);
