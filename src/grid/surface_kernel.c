// A surface is read across and then down. On rows and columns, the taps of each column are found once, and
// each row of the grid is read across once for all the rows of the result that use it.
#include "grid/surface_rows.h"

#include "base/simd.h"
#include "grid/taps.h"

#define EACH _Pragma("omp simd") for (int i = 0; i < count; i++)

// The taps along one axis, for a line of places.
typedef struct {
    _Alignas(64) double weights[TAP_COUNT][SURFACE_MAX_LINE];
    int32_t indices[TAP_COUNT][SURFACE_MAX_LINE];
    int first, end; // of those that can have any weight
} Taps;

SIMD_INLINE void find_indices(GridAxis axis, bool tiles, const double *restrict indices, int count,
                              double *restrict fractions, Taps *restrict taps) {
    _Alignas(64) double wholes[SURFACE_MAX_LINE];
    EACH {
        double index = index_within(axis, tiles, indices[i]);
        wholes[i] = floor(index);
        fractions[i] = index - wholes[i];
    }
    for (int tap = taps->first; tap < taps->end; tap++)
        EACH taps->indices[tap][i] = tap_index(axis, tiles, wholes[i], tap);
}

SIMD_INLINE void find_weights(Interpolation interpolation, bool slope, const double *restrict fractions,
                              int count, Taps *restrict taps) {
    for (int i = 0; i < count; i += SIMD_LANES / 2)
#pragma GCC unroll 8
        for (int at = i; at < i + SIMD_LANES / 2; at++) {
            Weights weights = weights_at(interpolation, fractions[at], slope);
#pragma GCC unroll 4
            for (int tap = 0; tap < TAP_COUNT; tap++)
                if (tap >= first_tap(interpolation) && tap < TAP_COUNT - first_tap(interpolation))
                    taps->weights[tap][at] = weights.of[tap];
        }
}

static void find_taps(const Surface *surface, int along, bool slope, const double *positions, int count,
                      Taps *restrict taps) {
    _Alignas(64) double indices[SURFACE_MAX_LINE], fractions[SURFACE_MAX_LINE];
    GridAxis axis = grid_axis(surface->grid, along);
    Interpolation interpolation = surface->interpolation;
    taps->first = first_tap(interpolation), taps->end = TAP_COUNT - taps->first;
    double wild = 0;
#pragma omp simd reduction(+ : wild)
    for (int i = 0; i < count; i++) {
        indices[i] = index_on(axis, positions[i]);
        wild += index_is_tame(indices[i]) ? 0 : 1;
    }
    for (int i = 0; wild > 0 && i < count; i++) indices[i] = tame_index(axis, indices[i]);
    EACH indices[i] = snap_index(indices[i]);
    if (axis.period)
        find_indices(axis, true, indices, count, fractions, taps);
    else
        find_indices(axis, false, indices, count, fractions, taps);

    if (interpolation == INTERPOLATE_CUBIC)
        slope ? find_weights(INTERPOLATE_CUBIC, true, fractions, count, taps)
              : find_weights(INTERPOLATE_CUBIC, false, fractions, count, taps);
    else if (interpolation == INTERPOLATE_LINEAR)
        slope ? find_weights(INTERPOLATE_LINEAR, true, fractions, count, taps)
              : find_weights(INTERPOLATE_LINEAR, false, fractions, count, taps);
    else
        slope ? find_weights(INTERPOLATE_NEAREST, true, fractions, count, taps)
              : find_weights(INTERPOLATE_NEAREST, false, fractions, count, taps);
    for (int tap = taps->first; slope && !axis.period && tap < taps->end; tap++)
        EACH taps->weights[tap][i] = is_beyond(axis, indices[i]) ? 0 : taps->weights[tap][i];
}

// Reads across the row that starts at `samples`, or with `rows` across a row of its own for each place.
static void read_across(const float *samples, const int32_t *rows, int width, const Taps *across, int count,
                        double *restrict sums) {
    _Alignas(64) float values[SURFACE_MAX_LINE];
    EACH sums[i] = 0;
    for (int tap = across->first; tap < across->end; tap++) {
        for (int i = 0; i < count; i += SIMD_LANES) {
            Ints at = ints_load(across->indices[tap] + i);
            if (rows) at += ints_load(rows + i) * width;
            floats_store(values + i, floats_gather(samples, at));
        }
        EACH sums[i] = add_weighted(sums[i], across->weights[tap][i], values[i]);
    }
}

static void finish(const Surface *surface, int slope_axis, int count, double *sums) {
    Interval range = surface->range;
    double spacing = slope_axis < 0 ? 0 : grid_spacing(surface->grid, slope_axis);
    if (slope_axis < 0)
        EACH sums[i] = keep_within(range, finite_or_void(sums[i]));
    else if (spacing != 0)
        EACH sums[i] = finite_or_void(sums[i]) / spacing;
    else
        EACH sums[i] = 0;
}

void SIMD_NAME(surface_fill_points)(const Surface *surface, int slope_axis, const double *xs,
                                    const double *ys, int count, double *restrict result) {
    Taps across, down;
    _Alignas(64) double line[SURFACE_MAX_LINE];
    find_taps(surface, 0, slope_axis == 0, xs, count, &across);
    find_taps(surface, 1, slope_axis == 1, ys, count, &down);
    EACH result[i] = 0;
    for (int tap = down.first; tap < down.end; tap++) {
        read_across(surface->grid->values, down.indices[tap], surface->grid->width, &across, count, line);
        EACH result[i] = add_weighted(result[i], down.weights[tap][i], line[i]);
    }
    finish(surface, slope_axis, count, result);
}

void SIMD_NAME(surface_fill_rows)(const Surface *surface, int slope_axis, const double *xs, int count,
                                  const double *ys, int height, double *restrict result) {
    Taps across, down;
    _Alignas(
        64) double lines[TAP_COUNT][SURFACE_MAX_LINE]; // rows that were read across, by their number modulo 4
    int rows_held[TAP_COUNT] = {-1, -1, -1, -1};
    find_taps(surface, 0, slope_axis == 0, xs, count, &across);
    find_taps(surface, 1, slope_axis == 1, ys, (height + SURFACE_GRAIN - 1) / SURFACE_GRAIN * SURFACE_GRAIN,
              &down);
    for (int j = 0; j < height; j++, result += count) {
        EACH result[i] = 0;
        for (int tap = down.first; tap < down.end; tap++) {
            double weight = down.weights[tap][j];
            if (weight == 0) continue;
            int row = down.indices[tap][j];
            double *line = lines[row % TAP_COUNT];
            if (rows_held[row % TAP_COUNT] != row)
                read_across(grid_row(surface->grid, row), NULL, 0, &across, count, line);
            rows_held[row % TAP_COUNT] = row;
            EACH result[i] += weight * line[i];
        }
        finish(surface, slope_axis, count, result);
    }
}
