#include "grid/stages.h"

#include <math.h>

#include "base/cancel.h"
#include "base/parallel.h"
#include "base/portable_math.h"
#include "grid/surface.h"
#include "noise/random.h"

static double side_of(const Grid *grid, int axis) { return fabs(grid->to[axis] - grid->from[axis]); }

double grid_longer_side(const Grid *grid) { return fmax(side_of(grid, 0), side_of(grid, 1)); }

double grid_excess(const Grid *grid, const Grid *other) {
    double sum = 0;
    for (size_t i = 0; i < grid_count(grid); i++) sum += (double)grid->values[i] - other->values[i];
    return sum;
}

bool stage_report(const Stage *stage, int done, int count, Error *error) {
    progress_report("Eroding", stage->progress[0] + (stage->progress[1] - stage->progress[0]) * done / count);
    return cancel_poll(error);
}

static int samples_for(const Grid *grid, int axis, double cells) {
    double own = axis ? grid->height : grid->width;
    return (int)fmin(own, fmax(2, round(cells * side_of(grid, axis) / grid_longer_side(grid)) + 1));
}

static Grid *coarsened(const Grid *grid, double cells, Error *error) {
    Surface surface = {INTERPOLATE_LINEAR, .grid = (Grid *)grid};
    return surface_resample(&surface, samples_for(grid, 0, cells), samples_for(grid, 1, cells), error);
}

typedef struct {
    Surface change, pushes[2];
    Grid *result;
} Carrying;

static void carry_row(void *context, int row, int worker) {
    (void)worker;
    const Carrying *job = context;
    for (int i = 0; i < job->result->width; i++) {
        const double at[2] = {grid_position(job->result, 0, i), grid_position(job->result, 1, row)};
        const double from[2] = {at[0] + surface_at(&job->pushes[0], at),
                                at[1] + surface_at(&job->pushes[1], at)};
        grid_row(job->result, row)[i] += (float)surface_at(&job->change, from);
    }
}

// Adds a coarser stage's change to the terrain, read through a warp of value noise.
static bool carry(Grid *terrain, Grid *change, const Stages *stages, int number, Error *error) {
    const int cells_in_bend = 2;
    Carrying job = {{INTERPOLATE_CUBIC, .grid = change}, .result = terrain};
    surface_measure(&job.change);
    Random random = {seed_derive(stages->seed, number)};
    bool going = true;
    for (int axis = 0; going && axis < 2; axis++) {
        Grid *pushes = grid_new(change->width / cells_in_bend + 2, change->height / cells_in_bend + 2, error);
        if (!(going = pushes != NULL)) break;
        for (int k = 0; k < 2; k++) pushes->from[k] = change->from[k], pushes->to[k] = change->to[k];
        for (size_t i = 0; i < grid_count(pushes); i++)
            pushes->values[i] =
                (float)((2 * random_draw(&random) - 1) * stages->wander * grid_spacing(change, axis));
        job.pushes[axis] = (Surface){INTERPOLATE_LINEAR, .grid = pushes};
        surface_measure(&job.pushes[axis]);
    }
    going = going && parallel_for(NULL, terrain->height, carry_row, &job, error);
    for (int axis = 0; axis < 2; axis++) grid_free(job.pushes[axis].grid);
    return going;
}

// Only the change goes on to the next stage, so the terrain's own detail is never lost.
static Grid *run_stage(const Grid *plain, Grid *change, bool last, const Stages *stages, Stage *stage,
                       Error *error) {
    stage->grid = grid_copy(plain, error);
    bool worked = stage->grid && (!change || carry(stage->grid, change, stages, stage->number, error)) &&
                  stages->work(stages->context, stage, error);
    for (size_t i = 0; worked && !last && i < grid_count(plain); i++)
        stage->grid->values[i] -= plain->values[i];
    return grid_keep_if(worked, stage->grid);
}

static double last_effort(int number, double ratio) {
    return number == 0 ? fmin(1, ratio) : 1 + portable_log(ratio) / portable_log(2);
}

Grid *stages_run(const Grid *grid, const Stages *stages, Error *error) {
    const double fewest_cells = 8, nearly = 0.8;
    double cells = fmax(fewest_cells, round(grid_longer_side(grid) / stages->coarsest));
    double own_cells = fmax(grid->width, grid->height) - 1;
    Grid *result = NULL;
    Stage stage = {0};
    for (bool last = false; !last && (result || stage.number == 0); stage.number++, cells *= 2) {
        last = cells > nearly * own_cells;
        Grid *coarse = last ? NULL : coarsened(grid, cells, error), *change = result;
        const Grid *plain = last ? grid : coarse;
        stage.effort = last ? last_effort(stage.number, own_cells / cells) : 1;
        stage.progress[0] = stage.progress[1];
        stage.progress[1] = last ? 1 : cells * cells / (own_cells * own_cells);
        result = plain ? run_stage(plain, change, last, stages, &stage, error) : NULL;
        grid_free(change);
        grid_free(coarse);
    }
    progress_report(NULL, 0);
    return result;
}
