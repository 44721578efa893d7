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
    float *blocks;      // for sample_rows
    double positions[]; // of a grid's columns, and then of its rows
} Workspace;

static Workspace *new_workspace(void **slot, size_t positions, Error *error) {
    Workspace *workspace = *slot = memory_alloc(1, sizeof *workspace + positions * sizeof(double), error);
    if (workspace) workspace->evaluator = NULL, workspace->blocks = NULL;
    return workspace;
}

void sample_free_workspace(void *workspace) {
    if (!workspace) return;
    evaluator_free(((Workspace *)workspace)->evaluator);
    memory_free(((Workspace *)workspace)->blocks);
    memory_free(workspace);
}

static int smaller(int a, int b) { return a < b ? a : b; }

// A sampling's window, cut into blocks.
typedef struct {
    const Evaluator *evaluator;
    const Sampling *sampling;
    const Caller *caller;
    const double *xs, *ys;
    int width, height, across, count; // of the blocks
} Tiling;

static bool plan_tiling(const Program *program, const Sampling *sampling, const Caller *caller,
                        Tiling *tiling, void **workspace, Error *error) {
    int columns = sampling->window[2], rows = sampling->window[3];
    Workspace *own = new_workspace(workspace, (size_t)columns + rows, error);
    if (own) own->evaluator = evaluator_for_lattice(program, (int[]){columns, rows, 1}, error);
    if (!own || !own->evaluator) return false;
    double *xs = own->positions, *ys = xs + columns;
    for (int i = 0; i < columns; i++) xs[i] = sampling_position(sampling, 0, sampling->window[0] + i);
    for (int j = 0; j < rows; j++) ys[j] = sampling_position(sampling, 1, sampling->window[1] + j);
    int width = evaluator_block_size(own->evaluator, AXIS_X),
        height = evaluator_block_size(own->evaluator, AXIS_Y);
    int across = (columns + width - 1) / width, down = (rows + height - 1) / height;
    *tiling = (Tiling){own->evaluator, sampling, caller, xs, ys, width, height, across, across * down};
    return true;
}

// Also gives the column and the row at which it starts.
static Slab slab_of(const Tiling *tiling, int item, int *left, int *top) {
    const Sampling *sampling = tiling->sampling;
    *left = item % tiling->across * tiling->width, *top = item / tiling->across * tiling->height;
    return (Slab){{smaller(tiling->width, sampling->window[2] - *left),
                   smaller(tiling->height, sampling->window[3] - *top), 1},
                  {tiling->xs + *left, tiling->ys + *top, &sampling->z},
                  sampling->w};
}

typedef struct {
    Tiling tiling;
    Grid *grid;
} GridJob;

static void fill_block(void *context, int item, int worker) {
    const GridJob *job = context;
    int left, top;
    Slab slab = slab_of(&job->tiling, item, &left, &top);
    evaluate_slab(job->tiling.evaluator, worker, &slab,
                  &(SlabResults){grid_row(job->grid, top) + left, job->grid->width}, job->tiling.caller);
}

bool sample_grid(const Program *program, const Sampling *sampling, const Caller *caller, Grid *grid,
                 void **workspace, Error *error) {
    GridJob job = {.grid = grid};
    if (!plan_tiling(program, sampling, caller, &job.tiling, workspace, error)) return false;
    grid->from[0] = job.tiling.xs[0], grid->from[1] = job.tiling.ys[0];
    grid->to[0] = job.tiling.xs[grid->width - 1], grid->to[1] = job.tiling.ys[grid->height - 1];
    grid->units = sampling->units;
    return sample_for_each(program, "Sampling", job.tiling.count, fill_block, &job, error);
}

typedef struct {
    Tiling tiling;
    RowTaker *take;
    void *context;
    int result_count;
    float *blocks; // one for each result, for each worker
} RowsJob;

static void hand_over_block(void *context, int item, int worker) {
    const RowsJob *job = context;
    size_t stride = job->tiling.width, block = stride * job->tiling.height;
    SlabResults results[PROGRAM_MAX_RESULTS];
    for (int r = 0; r < job->result_count; r++)
        results[r] = (SlabResults){job->blocks + ((size_t)worker * job->result_count + r) * block, stride};
    int left, top;
    Slab slab = slab_of(&job->tiling, item, &left, &top);
    if (!evaluate_slab(job->tiling.evaluator, worker, &slab, results, job->tiling.caller)) return;
    for (int j = 0; j < slab.size[1]; j++) {
        const float *rows[PROGRAM_MAX_RESULTS];
        for (int r = 0; r < job->result_count; r++) rows[r] = results[r].values + j * stride;
        job->take(job->context, left, top + j, rows, slab.size[0]);
    }
}

bool sample_rows(const Program *program, const Sampling *sampling, const Caller *caller, RowTaker *take,
                 void *context, void **workspace, Error *error) {
    RowsJob job = {.take = take, .context = context, .result_count = program->result_count};
    if (!plan_tiling(program, sampling, caller, &job.tiling, workspace, error)) return false;
    size_t block = (size_t)job.tiling.width * job.tiling.height * sizeof(float);
    job.blocks = ((Workspace *)*workspace)->blocks =
        memory_alloc((size_t)parallel_workers() * job.result_count, block, error);
    return job.blocks && sample_for_each(program, "Sampling", job.tiling.count, hand_over_block, &job, error);
}

enum { POINTS_PER_ITEM = 8192 };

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
    size_t count = left < POINTS_PER_ITEM ? left : POINTS_PER_ITEM;
    evaluate_points(job->evaluator, worker, axes, count, results, job->caller);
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
