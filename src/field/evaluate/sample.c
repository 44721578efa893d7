#include "field/evaluate/sample.h"

#include "base/cancel.h"
#include "base/memory.h"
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

bool sample_for_each(const Program *program, const char *task, int count, ParallelBody *body, void *context,
                     Error *error) {
    if (!program->has_callbacks) return parallel_for(task, count, body, context, error);
    for (int item = 0; item < count && cancel_reason() == CANCEL_NONE; item++) body(context, item, 0);
    return cancel_poll(error);
}

typedef struct {
    Evaluator *evaluator;
    double positions[]; // of a grid's columns, and then of its rows
} Workspace;

static Workspace *new_workspace(void **slot, size_t positions, Error *error) {
    Workspace *workspace = *slot = memory_alloc(1, sizeof *workspace + positions * sizeof(double), error);
    if (workspace) workspace->evaluator = NULL;
    return workspace;
}

void sample_free_workspace(void *workspace) {
    if (workspace) evaluator_free(((Workspace *)workspace)->evaluator);
    memory_free(workspace);
}

static int smaller(int a, int b) { return a < b ? a : b; }

typedef struct {
    const Evaluator *evaluator;
    const Sampling *sampling;
    const Caller *caller;
    Grid *grid;
    const double *xs, *ys;
    int width, height, across; // of the blocks
} GridJob;

static void fill_block(void *context, int item, int worker) {
    const GridJob *job = context;
    const Grid *grid = job->grid;
    int left = item % job->across * job->width, top = item / job->across * job->height;
    Slab slab = {{smaller(job->width, grid->width - left), smaller(job->height, grid->height - top), 1},
                 {job->xs + left, job->ys + top, &job->sampling->z},
                 job->sampling->w};
    evaluate_slab(job->evaluator, worker, &slab, &(SlabResults){grid_row(grid, top) + left, grid->width},
                  job->caller);
}

bool sample_grid(const Program *program, const Sampling *sampling, const Caller *caller, Grid *grid,
                 void **workspace, Error *error) {
    Workspace *own = new_workspace(workspace, (size_t)grid->width + grid->height, error);
    if (own) own->evaluator = evaluator_for_lattice(program, (int[]){grid->width, grid->height, 1}, error);
    if (!own || !own->evaluator) return false;
    double *xs = own->positions, *ys = xs + grid->width;
    for (int i = 0; i < grid->width; i++) xs[i] = sampling_position(sampling, 0, sampling->window[0] + i);
    for (int j = 0; j < grid->height; j++) ys[j] = sampling_position(sampling, 1, sampling->window[1] + j);
    grid->from[0] = xs[0], grid->from[1] = ys[0];
    grid->to[0] = xs[grid->width - 1], grid->to[1] = ys[grid->height - 1];
    grid->units = sampling->units;
    int width = evaluator_block_size(own->evaluator, AXIS_X),
        height = evaluator_block_size(own->evaluator, AXIS_Y);
    int across = (grid->width + width - 1) / width, down = (grid->height + height - 1) / height;
    GridJob job = {own->evaluator, sampling, caller, grid, xs, ys, width, height, across};
    return sample_for_each(program, "Sampling", across * down, fill_block, &job, error);
}

enum { POINTS_PER_ITEM = 4096 };

typedef struct {
    const Evaluator *evaluator;
    const PointCoordinates *axes;
    const Caller *caller;
    const PointResults *results;
    int result_count;
    size_t count;
} PointsJob;

static void fill_points(void *context, int item, int worker) {
    const PointsJob *job = context;
    size_t first = (size_t)item * POINTS_PER_ITEM, left = job->count - first;
    PointCoordinates axes[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        axes[axis] = job->axes[axis];
        if (axes[axis].doubles) axes[axis].doubles += first;
        if (axes[axis].floats) axes[axis].floats += first;
    }
    PointResults results[PROGRAM_MAX_RESULTS];
    for (int r = 0; r < job->result_count; r++) {
        results[r] = job->results[r];
        if (results[r].doubles) results[r].doubles += first;
        if (results[r].floats) results[r].floats += first;
    }
    evaluate_points(job->evaluator, worker, axes, left < POINTS_PER_ITEM ? left : POINTS_PER_ITEM, results,
                    job->caller);
}

bool sample_points(const Program *program, const PointCoordinates axes[AXIS_COUNT], size_t count,
                   const Caller *caller, const PointResults *results, void **workspace, Error *error) {
    if (count == 0) return true;
    Workspace *own = new_workspace(workspace, 0, error);
    if (own) own->evaluator = evaluator_for_points(program, error);
    if (!own || !own->evaluator) return false;
    PointsJob job = {own->evaluator, axes, caller, results, program->result_count, count};
    return sample_for_each(program, "Sampling", (int)((count - 1) / POINTS_PER_ITEM) + 1, fill_points, &job,
                           error);
}
