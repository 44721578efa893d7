#include "field/evaluate/sample.h"

#include "base/cancel.h"
#include "base/parallel.h"
#include "field/evaluate/block/run.h"
#include "field/evaluate/point.h"

double sampling_position(const Sampling *sampling, int axis, int index) {
    int steps = sampling->size[axis] - sampling->endpoint;
    if (index == 0) return sampling->from[axis];
    if (index == steps) return sampling->to[axis];
    return sampling->from[axis] + (sampling->to[axis] - sampling->from[axis]) * index / steps;
}

bool sampling_misses_noise(const Sampling *sampling, const Program *program, double *values) {
    if (program->has_callbacks || sampling->size[0] * (double)sampling->size[1] <= 4) return false;
    // Evenly spaced samples are all on the lattice if the first few are.
    for (int k = 0; k < SAMPLING_PROBES; k++) {
        double point[AXIS_COUNT] = {[AXIS_Z] = sampling->z, [AXIS_W] = sampling->w};
        for (int axis = 0; axis < 2; axis++)
            point[axis] =
                sampling_position(sampling, axis, (k + axis) % SAMPLING_PROBES % sampling->size[axis]);
        program_run(program, point, NULL, values + k * program->count);
    }
    for (int i = 0; i < program->count; i++) {
        const Step *step = &program->steps[i];
        bool vanishes = step->op == PRIM_NOISE && !step->is_slope && step->number == 1; // not a finer octave
        for (int k = 0; vanishes && k < SAMPLING_PROBES; k++) {
            double point[AXIS_COUNT];
            for (int axis = 0; axis < AXIS_COUNT; axis++)
                point[axis] = values[k * program->count + step->inputs[axis]];
            vanishes = noise_vanishes_at(step->data, point);
        }
        if (vanishes) return true;
    }
    return false;
}

// A callback must stay on this thread, and may jump out, which it could not do from a parallel loop.
static bool for_each_block(const Blocks *blocks, int count, ParallelBody *body, void *job, Error *error) {
    if (!blocks->program->has_callbacks) return parallel_for("Sampling", count, body, job, error);
    for (int item = 0; item < count && cancel_reason() == CANCEL_NONE; item++) body(job, item, 0);
    return cancel_poll(error);
}

static int smaller(int a, int b) { return a < b ? a : b; }

typedef struct {
    const Blocks *blocks;
    const Sampling *sampling;
    const Caller *caller;
    Grid *grid;
    const double *xs, *ys;
    int across;
} GridJob;

// Returns the end of what it filled, which is a whole number of grains.
static double *fill_positions(const Sampling *sampling, int axis, double *positions) {
    int count = sampling->window[axis + 2], padded = round_up(count, BLOCK_GRAIN) + BLOCK_GRAIN;
    for (int i = 0; i < padded; i++)
        positions[i] = sampling_position(sampling, axis, sampling->window[axis] + smaller(i, count - 1));
    return positions + padded;
}

static void fill_block(void *context, int item, int worker) {
    const GridJob *job = context;
    int left = item % job->across * job->blocks->width, top = item / job->across * job->blocks->height;
    Block block = {smaller(job->blocks->width, job->grid->width - left),
                   smaller(job->blocks->height, job->grid->height - top),
                   {{job->xs + left, 1, 0},
                    {job->ys + top, 0, 1},
                    {&job->sampling->z, 0, 0},
                    {&job->sampling->w, 0, 0}}};
    blocks_run_into(job->blocks, worker, &block, job->caller, grid_row(job->grid, top) + left,
                    job->grid->width);
}

bool sample_grid(const Program *program, const Sampling *sampling, const Caller *caller, Grid *grid,
                 void **workspace, Error *error) {
    const Blocks *blocks = *workspace = blocks_new(program, grid->width, grid->height, false, error);
    if (!blocks) return false;
    double *xs = blocks->positions, *ys = fill_positions(sampling, 0, xs);
    fill_positions(sampling, 1, ys);
    grid->from[0] = xs[0], grid->from[1] = ys[0];
    grid->to[0] = xs[grid->width - 1], grid->to[1] = ys[grid->height - 1];
    grid->units = sampling->units;
    GridJob job = {blocks, sampling, caller, grid, xs, ys, (grid->width + blocks->width - 1) / blocks->width};
    int down = (grid->height + blocks->height - 1) / blocks->height;
    return for_each_block(blocks, job.across * down, fill_block, &job, error);
}

typedef struct {
    const Blocks *blocks;
    const double *const *axes;
    const Caller *caller;
    double *values;
    int count;
} PointsJob;

static void fill_points(void *context, int item, int worker) {
    const PointsJob *job = context;
    int first = item * job->blocks->width;
    _Alignas(64) double axes[AXIS_COUNT][BLOCK_MAX_SIDE];
    Block block = {smaller(job->blocks->width, job->count - first), 1};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        block.axes[axis] = (Coordinates){axes[axis], 1, 0};
        for (int i = 0; job->blocks->program->reads[axis] && i < job->blocks->width; i++)
            axes[axis][i] = job->axes[axis][first + smaller(i, block.columns - 1)];
    }
    Coordinates result = blocks_run(job->blocks, worker, &block, job->caller);
    for (int i = 0; i < block.columns; i++) job->values[first + i] = result.values[i * result.step] + 0;
}

bool sample_points(const Program *program, const double *const axes[AXIS_COUNT], int count,
                   const Caller *caller, double *values, void **workspace, Error *error) {
    if (count == 0) return true;
    const Blocks *blocks = *workspace = blocks_new(program, count, 1, true, error);
    if (!blocks) return false;
    PointsJob job = {blocks, axes, caller, values, count};
    return for_each_block(blocks, (count + blocks->width - 1) / blocks->width, fill_points, &job, error);
}

void sample_free_workspace(void *workspace) { blocks_free(workspace); }
