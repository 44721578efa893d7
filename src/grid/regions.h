// The connected regions of a grid's or a volume's samples that lie between two levels.
#pragma once

#include "grid/grid.h"

typedef struct {
    double above, below; // neither is included
    bool diagonal;
} RegionRule;

typedef struct {
    int size, label; // the label is the order in which it was found, from 1
    double center[3];
    int first[3], last[3]; // columns, rows and slices
} Region;

typedef struct {
    int count;
    Region items[];
} Regions;

// Largest first; free them with memory_free. A grid has one slice. `labels` gets each sample's place in that
// order, from 1, or 0.
Regions *regions_find(const float *values, const int size[3], RegionRule rule, float *labels, Error *error);
