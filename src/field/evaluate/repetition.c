// A field can repeat by its noise's period, by sines, by a cylinder or by a mixture, so this measures instead
// of reasoning: it compares places along the first edge, and the grid's two extremes, with those one
// rectangle on. The extremes catch a lone island in a flat sea, whose edges would agree.
#include "field/evaluate/repetition.h"

#include "field/evaluate/point.h"
#include "grid/tiling.h"

enum { EDGE_PROBES = 8, LOOKS = 48 }; // along a side: looking at every sample would cost as much as making it
static const double NUDGE =
    0.0137; // in samples; keeps a probe off the lattice, where rounding decides a jump

// This spares most fields the probes, and leaves out the accident of a window as wide as Perlin's table.
static bool can_repeat(const Program *program) {
    for (const Step *step = program->steps; step < program->steps + program->count; step++) {
        if (PRIMITIVES[step->op].traits & TRAIT_REPEATS) return true;
        for (int axis = 0; step->op == PRIM_NOISE && axis < AXIS_COUNT; axis++)
            if (((const Noise *)step->data)->settings.period[axis]) return true;
    }
    return false;
}

typedef struct {
    const Program *program;
    const Sampling *sampling;
    const Grid *grid;
    double *values;
} Probe;

static double value_at(const Probe *probe, const double point[AXIS_COUNT]) {
    program_run(probe->program, point, NULL, probe->values);
    return probe->values[probe->program->results[0]];
}

static bool repeats_at(const Probe *probe, int axis, double column, double row) {
    double point[AXIS_COUNT] = {grid_position(probe->grid, 0, column + NUDGE),
                                grid_position(probe->grid, 1, row + NUDGE), probe->sampling->z,
                                probe->sampling->w};
    double here = value_at(probe, point);
    point[axis] += probe->sampling->to[axis] - probe->sampling->from[axis];
    double there = value_at(probe, point);
    return fabs(here - there) <= 1e-9 + 1e-7 * fabs(here);
}

static bool repeats_along(const Probe *probe, int axis) {
    const Grid *grid = probe->grid;
    for (int k = 0; k < EDGE_PROBES; k++) {
        double along = (k + 0.4) / EDGE_PROBES * ((axis ? grid->width : grid->height) - 1);
        if (!repeats_at(probe, axis, axis ? along : 0, axis ? 0 : along)) return false;
    }
    if (tiling_is_level(grid, axis)) return false;
    size_t extremes[2] = {0, 0};
    for (int row = 0; row < grid->height; row += 1 + grid->height / LOOKS)
        for (int column = 0; column < grid->width; column += 1 + grid->width / LOOKS) {
            size_t at = (size_t)row * grid->width + column;
            if (grid->values[at] < grid->values[extremes[0]]) extremes[0] = at;
            if (grid->values[at] > grid->values[extremes[1]]) extremes[1] = at;
        }
    if (extremes[0] == extremes[1]) return false;
    for (int k = 0; k < 2; k++) {
        size_t column = extremes[k] % grid->width, row = extremes[k] / grid->width;
        if (!repeats_at(probe, axis, (double)column, (double)row)) return false;
    }
    return true;
}

void repetition_find(const Program *program, const Sampling *sampling, double *values, Grid *grid) {
    // A script's function may have effects, or work only over the rectangle that was asked for.
    if (program->has_callbacks || !can_repeat(program)) return;
    for (int axis = 0; axis < 2; axis++) {
        bool is_whole = sampling->window[axis] == 0 && sampling->window[axis + 2] == sampling->size[axis];
        if (is_whole && sampling->size[axis] > 2 &&
            repeats_along(&(Probe){program, sampling, grid, values}, axis))
            (sampling->endpoint ? grid->repeats_edge : grid->tiles)[axis] = true;
    }
}
