// The connected regions of a grid's samples that lie between two levels.
#pragma once

#include "grid/grid.h"

typedef struct {
    double above, below; // neither is included
    bool diagonal;
} RegionRule;

typedef struct {
    int size, label; // the label is the order in which it was found, from 1
    double center[2];
    int first[2], last[2]; // columns and rows
} Region;

typedef struct {
    int count;
    Region items[];
} Regions;

// Largest first; free them with memory_free. `labels`, of the grid's size, gets each sample's place from 1,
// or 0.
Regions *grid_regions(const Grid *grid, RegionRule rule, Grid *labels, Error *error);
