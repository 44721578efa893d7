// Where water goes. It leaves at the grid's edge and at the sea, and fills every hollow on the way.
#pragma once

#include <stdint.h>

#include "grid/grid.h"

enum { NEIGHBOUR_COUNT = 8, DRAINS_AWAY = -1 };

typedef struct {
    const Grid *grid;
    float sea_level;
    float distances[NEIGHBOUR_COUNT];
    int offsets[NEIGHBOUR_COUNT];
    float *levels; // the heights, with the hollows full
    int *order;    // every sample, after all those that it drains to
    int *spills;   // the sample from which each was flooded, or DRAINS_AWAY
    uint64_t *sorted;
} Drainage;

// The drainage must be released whether this succeeds or not. The grid has no voids.
bool drainage_begin(Drainage *drainage, const Grid *grid, float sea_level, Error *error);
void drainage_release(Drainage *drainage);
// Finds the levels and the order for the grid's present heights.
bool drainage_flood(Drainage *drainage, Error *error);

typedef struct {
    int sample; // or DRAINS_AWAY
    float slope, distance;
} Descent;

// Lists the ways down from a sample: at least one, and none too gentle to square. Beyond the edge, the land
// goes on as it was sloping.
int drainage_descents(const Drainage *drainage, int sample, Descent descents[NEIGHBOUR_COUNT]);

// Refuses voids, a side of one sample and an extent with no area, naming `work`, such as "erosion".
bool terrain_check(const Grid *grid, const char *work, Error *error);

Grid *grid_fill_sinks(const Grid *grid, float sea_level, Error *error);
// The area that drains through each sample.
Grid *grid_flow(const Grid *grid, float sea_level, Error *error);
