#include "grid/stages.h"

#include <math.h>

#include "base/cancel.h"
#include "base/portable_math.h"
#include "grid/surface.h"

static double side_of(const Grid *grid, int axis) { return fabs(grid->to[axis] - grid->from[axis]); }

double grid_longer_side(const Grid *grid) { return fmax(side_of(grid, 0), side_of(grid, 1)); }

double grid_excess(const Grid *grid, const Grid *other) {
    double sum = 0;
    for (size_t i = 0; i < grid_count(grid); i++) sum += (double)grid->values[i] - other->values[i];
    return sum;
}

bool stage_report(const Stage *stage, int done, int count, Error *error) {
    progress_report(stage->task,
                    stage->progress[0] + (stage->progress[1] - stage->progress[0]) * done / count);
    return cancel_poll(error);
}

static Grid *resampled(const Grid *grid, Interpolation interpolation, int width, int height, Error *error) {
    if (width == grid->width && height == grid->height) return grid_copy(grid, error);
    Surface surface = {interpolation, .grid = (Grid *)grid};
    surface_measure(&surface);
    return surface_resample(&surface, width, height, error);
}

static int samples_for(const Grid *grid, int axis, double cells) {
    double own = axis ? grid->height : grid->width;
    return (int)fmin(own, fmax(2, round(cells * side_of(grid, axis) / grid_longer_side(grid)) + 1));
}

static void add_to(Grid *grid, const Grid *other, float sign) {
    for (size_t i = 0; i < grid_count(grid); i++) grid->values[i] += sign * other->values[i];
}

// Only the change goes on to the next stage, so the terrain's own detail is never lost.
static Grid *run_stage(const Grid *grid, const Grid *change, const int size[2], bool last, Stage *stage,
                       StageWork *work, void *context, Error *error) {
    Grid *plain = resampled(grid, INTERPOLATE_LINEAR, size[0], size[1], error);
    if (!plain) return NULL;
    stage->grid =
        change ? resampled(change, INTERPOLATE_CUBIC, size[0], size[1], error) : grid_copy(plain, error);
    if (stage->grid && change) add_to(stage->grid, plain, 1);
    bool worked = stage->grid && work(context, stage, error);
    if (worked && !last) add_to(stage->grid, plain, -1);
    grid_free(plain);
    return grid_keep_if(worked, stage->grid);
}

Grid *stages_run(const Grid *grid, double coarsest, const char *task, StageWork *work, void *context,
                 Error *error) {
    const double fewest_cells = 8, nearly = 0.8;
    double side = grid_longer_side(grid), cells = fmax(fewest_cells, round(side / coarsest));
    double own_cells = round(side / fmin(fabs(grid_spacing(grid, 0)), fabs(grid_spacing(grid, 1))));
    own_cells = fmin(own_cells, 4.0 * fmax(grid->width, grid->height));
    Grid *result = NULL;
    Stage stage = {.task = task};
    for (bool last = false; !last; stage.number++, cells *= 2) {
        last = cells > nearly * own_cells;
        int size[2] = {last ? grid->width : samples_for(grid, 0, cells),
                       last ? grid->height : samples_for(grid, 1, cells)};
        stage.effort = !last               ? 1
                       : stage.number == 0 ? fmin(1, own_cells / cells)
                                           : 1 + portable_log(own_cells / cells) / portable_log(2);
        stage.progress[0] = stage.progress[1];
        stage.progress[1] = (double)size[0] * size[1] / (double)grid_count(grid);
        Grid *change = result;
        result = run_stage(grid, change, size, last, &stage, work, context, error);
        grid_free(change);
        if (!result) break;
    }
    progress_report(NULL, 0);
    return result;
}
