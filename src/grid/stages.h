// Works a terrain from coarse to fine, at cell sizes that are fixed in the world. The early stages, which
// decide the large shapes, are then the same whatever the grid's resolution.
#pragma once

#include <stdint.h>

#include "grid/grid.h"

typedef struct {
    Grid *grid;         // to change: the terrain at this resolution, with what earlier stages did to it
    int number;         // from 0; each has cells half as wide as the last
    double effort;      // about 1; less for a last stage that is hardly finer than the one before
    double progress[2]; // the shares of the whole work at its start and end
} Stage;

typedef struct {
    double coarsest; // about how wide the first stage's cells are; the last stage's are the grid's own
    double wander; // how far, in its own cells, a stage's result is pushed about to hide its rows and columns
    uint32_t seed;
    bool (*work)(const void *context, const Stage *stage, Error *error);
    const void *context;
} Stages;

Grid *stages_run(const Grid *grid, const Stages *stages, Error *error);

// Reports that `done` of a stage's `count` rounds are over. False once the work is cancelled.
bool stage_report(const Stage *stage, int done, int count, Error *error);

double grid_longer_side(const Grid *grid);
// The sum of `grid` less `other`, in the order of the samples.
double grid_excess(const Grid *grid, const Grid *other);
