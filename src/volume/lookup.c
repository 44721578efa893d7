#include "volume/lookup.h"

#include <math.h>

#include "grid/stats.h"

enum { MOST_READ = 4096 }; // samples, for one box: a larger one would hold nearly the extremes anyway

void volume_measure(Volume *volume) {
    Grid rows = volume_as_rows(volume);
    GridStats stats = grid_stats(&rows);
    volume->extremes = (Interval){stats.min, stats.max};
    volume->has_voids = stats.voids > 0;
}

double volume_at(const Volume *volume, int slope_axis, const double point[3]) {
    double result;
    CPU_PICK(volume_look_up)(volume, slope_axis, (const double *[]){point, point + 1, point + 2}, 1, &result);
    return result;
}

// The first and last sample that have any weight along one side of a box, before they are wrapped.
static bool find_samples(const Volume *volume, int axis, Interval side, int ends[2]) {
    double spacing = volume_spacing(volume, axis), from = volume->from[axis];
    double a = spacing == 0 ? 0 : (side.low - from) / spacing,
           b = spacing == 0 ? 0 : (side.high - from) / spacing;
    if (!(fabs(a) < 1e6 && fabs(b) < 1e6)) return false;
    ends[0] = (int)floor(fmin(a, b) - 1e-6), ends[1] = (int)ceil(fmax(a, b) + 1e-6);
    for (int k = 0; k < 2 && !volume_period(volume, axis); k++)
        ends[k] = grid_index(ends[k], volume->size[axis], false);
    return true;
}

static int wrapped(const Volume *volume, int axis, int index) {
    int period = volume_period(volume, axis);
    return index >= 0 && index < volume->size[axis] ? index : grid_index(index, period, true);
}

Interval volume_range_in_box(const Volume *volume, const Interval box[3]) {
    int ends[3][2];
    double count = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (!find_samples(volume, axis, box[axis], ends[axis])) return volume->extremes;
        // A repeated edge may differ from the first by rounding, and wrapping an index would pass it over.
        if (volume->repeats_edge[axis] && (ends[axis][0] < 0 || ends[axis][1] >= volume->size[axis] - 1))
            return volume->extremes;
        count *= ends[axis][1] - ends[axis][0] + 1;
    }
    if (count > MOST_READ || volume->has_voids) return volume->extremes;
    float low = INFINITY, high = -INFINITY;
    for (int k = ends[2][0]; k <= ends[2][1]; k++)
        for (int j = ends[1][0]; j <= ends[1][1]; j++) {
            const float *row = volume_slice(volume, 0, wrapped(volume, 2, k)) +
                               (size_t)wrapped(volume, 1, j) * volume->size[0];
            for (int i = ends[0][0]; i <= ends[0][1]; i++) {
                float value = row[wrapped(volume, 0, i)];
                low = value < low ? value : low, high = value > high ? value : high;
            }
        }
    double rounding = 1e-14 * fmaxf(fabsf(low), fabsf(high));
    return (Interval){fmax(low - rounding, volume->extremes.low),
                      fmin(high + rounding, volume->extremes.high)};
}
