// Samples a program on a grid or at a list of points, on all cores unless it has callbacks.
#pragma once

#include "base/parallel.h"
#include "field/evaluate/evaluator.h"
#include "grid/grid.h"

enum { SAMPLING_MAX_SIZE = 1 << 30, SAMPLING_PROBES = 3 };

typedef struct {
    int size[2]; // of the whole
    double from[2], to[2], z, w;
    bool endpoint;
    GridUnits units;
    int window[4]; // the part that is wanted: column, row, width and height
} Sampling;

// Where a column or row of the whole lies.
double sampling_position(const Sampling *sampling, int axis, int index);

// Whether some Perlin noise is sampled only where it must be 0. `values` has room for SAMPLING_PROBES runs of
// the program.
bool sampling_misses_noise(const Sampling *sampling, const Program *program, double *values);

// A parallel loop, unless the program has callbacks: they must stay on this thread, and may jump out.
bool sample_for_each(const Program *program, const char *task, int count, ParallelBody *body, void *context,
                     Error *error);

// Is given part of a row of the window, with an array for each of the program's results, on any worker.
typedef void RowTaker(void *context, int column, int row, const float *const *results, int count);

// A callback may jump out of these, so the memory that they work in is left in `workspace` for the caller to
// free. A grid takes a program of one result, and points take an entry of `results` for each.
bool sample_grid(const Program *program, const Sampling *sampling, const Caller *caller, Grid *grid,
                 void **workspace, Error *error);
bool sample_rows(const Program *program, const Sampling *sampling, const Caller *caller, RowTaker *take,
                 void *context, void **workspace, Error *error);
bool sample_points(const Program *program, const PointCoordinates axes[AXIS_COUNT], size_t count,
                   const Caller *caller, const PointResults *results, void **workspace, Error *error);
void sample_free_workspace(void *workspace);
