// Trilinear lookups, as loops with no branches, which the compiler makes into vector code.
#include "base/simd.h"
#include "volume/lookup.h"

enum { BATCH = 64 };
static const double ROUNDER = 0x1.8p52; // adding it rounds to a whole number, with no call on any processor

// Where points lie along one axis: the offsets of the samples on either side, and the weight of each.
typedef struct {
    int lower[BATCH], upper[BATCH];
    double of_lower[BATCH], of_upper[BATCH];
} Taps;

// Fills in the place of each point, counted in samples, and how fast that changes: 0 beyond an edge.
static void find_places(const Volume *volume, int axis, const double *coordinates, int count, double *places,
                        double *inside) {
    double spacing = volume_spacing(volume, axis), per_unit = spacing == 0 ? 0 : 1 / spacing;
    double from = volume->from[axis], last = volume->size[axis] - 1;
    double period = volume_period(volume, axis);
#pragma omp simd
    for (int i = 0; i < count; i++) {
        // A place that only rounding parts from a sample takes nothing from the next one, which may be a
        // void.
        double place = (coordinates[i] - from) * per_unit, nearest = place + ROUNDER - ROUNDER;
        places[i] = fabs(place - nearest) < 1e-10 ? nearest : place;
    }
    if (period > 0) {
#pragma omp simd
        for (int i = 0; i < count; i++) {
            double turns = places[i] / period, nearest = turns + ROUNDER - ROUNDER; // SSE2 has no floor
            double place = places[i] - (nearest - (nearest > turns ? 1.0 : 0.0)) * period;
            places[i] = place >= 0 && place < period ? place : 0;
            inside[i] = per_unit;
        }
        return;
    }
#pragma omp simd
    for (int i = 0; i < count; i++) {
        double place = places[i], positive = place > 0 ? place : 0;
        inside[i] = place >= 0 && place < last ? per_unit : 0;
        places[i] = positive < last ? positive : last;
    }
}

static void find_taps(const Volume *volume, int axis, bool is_slope, const double *coordinates, int count,
                      Taps *taps) {
    double places[BATCH], slopes[BATCH];
    find_places(volume, axis, coordinates, count, places, slopes);
    int stride = (int)volume_stride(volume, axis);
    int last = volume->size[axis] - 1, after_last = volume->tiles[axis] ? 0 : last;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        int lower = (int)places[i];
        taps->lower[i] = lower * stride;
        taps->upper[i] = (lower < last ? lower + 1 : after_last) * stride;
        taps->of_upper[i] = places[i] - lower;
        taps->of_lower[i] = 1 - taps->of_upper[i];
    }
    for (int i = 0; is_slope && i < count; i++) taps->of_upper[i] = slopes[i], taps->of_lower[i] = -slopes[i];
}

// A void with no weight counts for nothing.
SIMD_INLINE double blend(const Taps *taps, int i, double lower, double upper, bool has_voids) {
    double first = taps->of_lower[i] * lower, second = taps->of_upper[i] * upper;
    if (!has_voids) return first + second;
    return (taps->of_lower[i] == 0 ? 0 : first) + (taps->of_upper[i] == 0 ? 0 : second);
}

SIMD_INLINE double blend_row(const float *values, const Taps taps[3], int i, int row, bool has_voids) {
    return blend(&taps[0], i, values[row + taps[0].lower[i]], values[row + taps[0].upper[i]], has_voids);
}

SIMD_INLINE double blend_slice(const float *values, const Taps taps[3], int i, int slice, bool has_voids) {
    return blend(&taps[1], i, blend_row(values, taps, i, slice + taps[1].lower[i], has_voids),
                 blend_row(values, taps, i, slice + taps[1].upper[i], has_voids), has_voids);
}

SIMD_INLINE void blend_batch(const float *values, const Taps taps[3], int count, Interval limits,
                             bool has_voids, double *results) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        double value = blend(&taps[2], i, blend_slice(values, taps, i, taps[2].lower[i], has_voids),
                             blend_slice(values, taps, i, taps[2].upper[i], has_voids), has_voids);
        value += has_voids ? 0 * value : 0; // an infinity is a void too
        value = value < limits.low ? limits.low : value;
        results[i] = value > limits.high ? limits.high : value;
    }
}

void SIMD_NAME(volume_look_up)(const Volume *volume, int slope_axis, const double *const axes[3], int count,
                               double *results) {
    // Rounding alone can take a value outside the extremes.
    Interval limits = slope_axis == VOLUME_VALUE ? volume->extremes : (Interval){-INFINITY, INFINITY};
    for (int first = 0; first < count; first += BATCH) {
        int batch = count - first < BATCH ? count - first : BATCH;
        Taps taps[3];
        for (int axis = 0; axis < 3; axis++)
            find_taps(volume, axis, axis == slope_axis, axes[axis] + first, batch, &taps[axis]);
        if (volume->has_voids)
            blend_batch(volume->values, taps, batch, limits, true, results + first);
        else
            blend_batch(volume->values, taps, batch, limits, false, results + first);
    }
}
