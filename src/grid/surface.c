#include "grid/surface.h"

#include <math.h>

#include "base/parallel.h"
#include "grid/stats.h"
#include "grid/taps.h"

// The samples round a place on one axis.
typedef struct {
    int indices[TAP_COUNT];
    Weights weights;
} Taps;

static Taps taps_at(const Surface *surface, GridAxis axis, double index, bool slope) {
    bool tiles = axis.period > 0;
    index = snap_index(tame_index(axis, index));
    if (slope && !tiles && is_beyond(axis, index)) return (Taps){0};
    index = index_within(axis, tiles, index);
    double whole = floor(index);
    Taps taps = {.weights = weights_at(surface->interpolation, index - whole, slope)};
    for (int tap = 0; tap < TAP_COUNT; tap++) taps.indices[tap] = tap_index(axis, tiles, whole, tap);
    return taps;
}

static double gather(const Grid *grid, const Taps *across, const Taps *down) {
    double sum = 0;
    for (int j = 0; j < TAP_COUNT; j++) {
        if (down->weights.of[j] == 0) continue;
        const float *row = grid_row(grid, down->indices[j]);
        double part = 0;
        for (int i = 0; i < TAP_COUNT; i++)
            if (across->weights.of[i] != 0) part += across->weights.of[i] * row[across->indices[i]];
        sum += down->weights.of[j] * part;
    }
    return finite_or_void(sum);
}

static double read_surface(const Surface *surface, const double point[2], int slope_axis) {
    Taps taps[2];
    for (int along = 0; along < 2; along++) {
        GridAxis axis = grid_axis(surface->grid, along);
        taps[along] = taps_at(surface, axis, index_on(axis, point[along]), along == slope_axis);
    }
    return gather(surface->grid, &taps[0], &taps[1]);
}

double surface_at(const Surface *surface, const double point[2]) {
    return keep_within(surface->range, read_surface(surface, point, -1));
}

double surface_slope_at(const Surface *surface, const double point[2], int axis) {
    double spacing = axis < 2 ? grid_spacing(surface->grid, axis) : 0;
    return spacing == 0 ? 0 : read_surface(surface, point, axis) / spacing;
}

// The sizes of the cubic's weights add up to at most 5/4 on each axis, so it overshoots by (25/16 - 1) / 2.
void surface_measure(Surface *surface) {
    GridStats stats = grid_stats(surface->grid);
    double overshoot = surface->interpolation == INTERPOLATE_CUBIC ? (stats.max - stats.min) * 9 / 32 : 0;
    surface->range = (Interval){stats.min - overshoot, stats.max + overshoot};
}

typedef struct {
    const Surface *surface;
    Grid *result;
} Resampling;

// A grid that tiles has one more step: from its last sample to the first of the next tile.
static double old_index(const Grid *grid, int axis, int index, int new_count) {
    int steps = new_count - !grid->tiles[axis], old_count = axis == 0 ? grid->width : grid->height;
    return steps ? (double)index * (old_count - !grid->tiles[axis]) / steps : 0;
}

static void resample_row(void *context, int row, int worker) {
    (void)worker;
    const Resampling *job = context;
    const Surface *surface = job->surface;
    GridAxis columns = grid_axis(surface->grid, 0);
    Taps down = taps_at(surface, grid_axis(surface->grid, 1),
                        old_index(surface->grid, 1, row, job->result->height), false);
    for (int i = 0; i < job->result->width; i++) {
        Taps across = taps_at(surface, columns, old_index(surface->grid, 0, i, job->result->width), false);
        grid_row(job->result, row)[i] = (float)gather(surface->grid, &across, &down);
    }
}

Grid *surface_resample(const Surface *surface, int width, int height, Error *error) {
    const Grid *grid = surface->grid;
    Resampling job = {surface, grid_new(width, height, error)};
    if (!job.result) return NULL;
    grid_take_ground(job.result, grid);
    for (int axis = 0; axis < 2; axis++) {
        int count = axis == 0 ? width : height;
        job.result->to[axis] = grid_position(grid, axis, old_index(grid, axis, count - 1, count));
        // A lone sample has no spacing to keep in step, so the cells share its own.
        double step = old_index(grid, axis, 1, count);
        place_stretch(&job.result->place, axis, step > 0 ? step : 1.0 / count);
    }
    return grid_keep_if(parallel_for("Resampling", height, resample_row, &job, error), job.result);
}
