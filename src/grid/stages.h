// Works a terrain from coarse to fine, at cell sizes that are fixed in the world. The early stages, which
// decide the large shapes, are then the same whatever the grid's resolution.
#pragma once

#include "grid/grid.h"

typedef struct {
    Grid *grid;    // to change: the terrain at this resolution, with what earlier stages did to it
    int number;    // from 0; each has cells half as wide as the last
    double effort; // about 1; less for a last stage that is hardly finer than the one before
    const char *task;
    double progress[2]; // the shares of the whole work at its start and end
} Stage;

typedef bool StageWork(void *context, const Stage *stage, Error *error);

// The first stage's cells are about `coarsest` wide, and the last stage's are the grid's own.
Grid *stages_run(const Grid *grid, double coarsest, const char *task, StageWork *work, void *context,
                 Error *error);

// Reports that `done` of a stage's `count` rounds are over. False once the work is cancelled.
bool stage_report(const Stage *stage, int done, int count, Error *error);

double grid_longer_side(const Grid *grid);
// The sum of `grid` less `other`, in the order of the samples.
double grid_excess(const Grid *grid, const Grid *other);
