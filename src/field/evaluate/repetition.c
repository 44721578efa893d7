// A field can repeat by its noise's period, by sines, by a cylinder or by a mixture, so this measures instead
// of reasoning: it compares places along the first edge, and the grid's two extremes, with those one
// rectangle on. The extremes catch a lone island in a flat sea, whose edges would agree.
#include "field/evaluate/repetition.h"

#include "field/evaluate/point.h"

enum { EDGE_PROBES = 8 };
enum { LOOKS = 48, SLICE_LOOKS = 8 }; // along a side: looking at every sample would cost as much as making it
static const double NUDGE =
    0.0137; // in samples; keeps a probe off the lattice, where rounding decides a jump

// This spares most fields the probes, and leaves out the accident of a window as wide as Perlin's table.
static bool can_repeat(const Program *program) {
    // A script's function may have effects, or work only over the rectangle that was asked for.
    if (program->has_callbacks) return false;
    for (const Step *step = program->steps; step < program->steps + program->count; step++) {
        if (PRIMITIVES[step->op].traits & TRAIT_REPEATS) return true;
        for (int axis = 0; step->op == PRIM_NOISE && axis < AXIS_COUNT; axis++)
            if (((const Noise *)step->data)->settings.period[axis]) return true;
    }
    return false;
}

// A grid is a volume of one slice and one channel.
typedef struct {
    const Program *program;
    double *values;
    const Volume *shape;
    const float *samples;
    double span[3], w; // of the whole sampling
} Probe;

static bool repeats_at(const Probe *probe, int axis, const double index[3]) {
    const Program *program = probe->program;
    double point[AXIS_COUNT] = {[AXIS_W] = probe->w}, here[VOLUME_MAX_CHANNELS];
    for (int k = 0; k < 3; k++) point[k] = volume_position(probe->shape, k, index[k] + NUDGE);
    program_run(program, point, NULL, probe->values);
    for (int i = 0; i < probe->shape->channels; i++) here[i] = probe->values[program->results[i]];
    point[axis] += probe->span[axis];
    program_run(program, point, NULL, probe->values);
    for (int i = 0; i < probe->shape->channels; i++)
        if (!(fabs(here[i] - probe->values[program->results[i]]) <= 1e-9 + 1e-7 * fabs(here[i])))
            return false;
    return true;
}

static bool repeats_at_extremes(const Probe *probe, int axis) {
    const int *size = probe->shape->size;
    size_t extremes[2] = {0, 0};
    for (int slice = 0; slice < size[2] * probe->shape->channels; slice += 1 + size[2] / SLICE_LOOKS)
        for (int row = 0; row < size[1]; row += 1 + size[1] / LOOKS)
            for (int column = 0; column < size[0]; column += 1 + size[0] / LOOKS) {
                size_t at = ((size_t)slice * size[1] + row) * size[0] + column;
                if (probe->samples[at] < probe->samples[extremes[0]]) extremes[0] = at;
                if (probe->samples[at] > probe->samples[extremes[1]]) extremes[1] = at;
            }
    for (int k = 0; k < 2; k++) {
        size_t column = extremes[k] % size[0], rows = extremes[k] / size[0], slice = rows / size[1] % size[2];
        if (!repeats_at(probe, axis, (double[]){(double)column, (double)(rows % size[1]), (double)slice}))
            return false;
    }
    return extremes[0] != extremes[1];
}

static bool repeats_along(const Probe *probe, int axis) {
    const int *size = probe->shape->size, across = axis == 0, deep = axis == 2 ? 1 : 2;
    for (int k = 0; k < EDGE_PROBES; k++) {
        double index[3] = {0};
        index[across] = (k + 0.4) / EDGE_PROBES * (size[across] - 1);
        index[deep] = (3 * k % EDGE_PROBES + 0.4) / EDGE_PROBES * (size[deep] - 1);
        if (!repeats_at(probe, axis, index)) return false;
    }
    return size[axis] > 2 && !volume_is_level(probe->shape, probe->samples, axis) &&
           repeats_at_extremes(probe, axis);
}

void repetition_find(const Program *program, const Sampling *sampling, double *values, Grid *grid) {
    if (!can_repeat(program)) return;
    Volume shape = {{grid->width, grid->height, 1},
                    1,
                    .from = {grid->from[0], grid->from[1], sampling->z},
                    .to = {grid->to[0], grid->to[1]}};
    Probe probe = {program, values, &shape, grid->values, .w = sampling->w};
    for (int axis = 0; axis < 2; axis++) {
        probe.span[axis] = sampling->to[axis] - sampling->from[axis];
        bool is_whole = sampling->window[axis] == 0 && sampling->window[axis + 2] == sampling->size[axis];
        if (is_whole && repeats_along(&probe, axis))
            (sampling->endpoint ? grid->repeats_edge : grid->tiles)[axis] = true;
    }
}

void repetition_find_in_volume(const Program *program, const VolumeSampling *sampling, double *values,
                               Volume *volume) {
    if (!can_repeat(program)) return;
    Probe probe = {program, values, volume, volume->values, .w = sampling->w};
    for (int axis = 0; axis < 3; axis++) {
        probe.span[axis] = sampling->to[axis] - sampling->from[axis];
        (sampling->endpoint ? volume->repeats_edge : volume->tiles)[axis] = repeats_along(&probe, axis);
    }
}
