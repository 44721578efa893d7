// Adds up a noise's octaves at one point, in doubles.
#include <math.h>

#include "noise/noise.h"
#include "noise/slant.h"

static inline void to_cells(const NoiseSettings *settings, const double point[AXIS_COUNT],
                            double cells[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) cells[axis] = point[axis] * settings->frequency;
    if (!settings->kind->is_slanted) return;
    double sum = cells[AXIS_X] + cells[AXIS_Y];
    if (settings->dimensions > AXIS_Z) sum += cells[AXIS_Z];
    if (settings->dimensions > AXIS_W) sum += cells[AXIS_W];
    for (int axis = 0; axis < AXIS_COUNT; axis++) cells[axis] += sum * simplex_skew(settings->dimensions);
}

void noise_to_cells(const NoiseSettings *settings, const double point[AXIS_COUNT], double cells[AXIS_COUNT]) {
    to_cells(settings, point, cells);
}

static inline double octave_at(const Noise *noise, double stretch, int k, const double cells[AXIS_COUNT],
                               double *slope) {
    const Octave *octave = &noise->octaves[k];
    CellPlace places[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (axis < LEAST_DIMENSIONS || axis < noise->settings.dimensions)
            places[axis] = lattice_place(cells[axis] * octave->scale, octave->offset[axis],
                                         octave_period(noise, stretch, k, axis));
    return noise->octave_at(&noise->settings, octave_lattice(noise, k), places, slope);
}

double noise_at(const Noise *noise, double stretch, const double point[AXIS_COUNT]) {
    double cells[AXIS_COUNT], sum = 0;
    to_cells(&noise->settings, point, cells);
    for (int k = 0; k < noise->settings.octaves; k++) {
        double value = octave_at(noise, stretch, k, cells, NULL);
        if (noise->settings.fold != FOLD_NONE) value = fabs(value);
        if (noise->settings.fold == FOLD_RIDGE)
            value = (1 - value / noise->bound) * (1 - value / noise->bound);
        sum += noise->octaves[k].weight * value;
    }
    return sum;
}

double noise_slope_at(const Noise *noise, double stretch, const double point[AXIS_COUNT], int axis) {
    double cells[AXIS_COUNT], sum = 0;
    to_cells(&noise->settings, point, cells);
    if (!isfinite(cells[axis])) return 0; // such a coordinate is read as 0, and stays so
    for (int k = 0; k < noise->settings.octaves; k++) {
        double slopes[AXIS_COUNT] = {0};
        double value = octave_at(noise, stretch, k, cells, slopes), slope = slopes[axis];
        // In a crease, every octave gives the slope just past it.
        if (noise->settings.fold != FOLD_NONE) slope = value == 0 ? fabs(slope) : value < 0 ? -slope : slope;
        if (noise->settings.fold == FOLD_RIDGE) slope *= -2 * (1 - fabs(value) / noise->bound) / noise->bound;
        sum += noise->octaves[k].weight * noise->octaves[k].scale * slope;
    }
    return sum * noise->settings.frequency;
}
