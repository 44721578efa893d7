// Cellular noise in vector code: each output and its slopes, from what the search finds.
#include "noise/kinds/cellular_search.h"

SIMD_INLINE Floats true_distance(Form form, const Rank *rank) {
    return form.metric == METRIC_EUCLIDEAN ? floats_sqrt(rank->distance) : rank->distance;
}

SIMD_INLINE void add_slopes(Form form, const Search *search, const Rank *rank, float sign,
                            Floats slopes[AXIS_COUNT]) {
    Floats distance = true_distance(form, rank);
    for (int axis = 0; axis < form.dimensions; axis++) {
        Floats away = place_of_rank(form, rank, axis) - search->fractions[axis];
        Floats slope = floats_select(away > 0, floats_splat(-1), floats_splat(1));
        if (form.metric == METRIC_EUCLIDEAN) slope = floats_select(distance > 0, -away / distance, slope);
        if (form.metric == METRIC_CHEBYSHEV)
            slope = floats_select(floats_abs(away) == distance, slope, (Floats){0});
        slopes[axis] += slope * sign;
    }
}

// Follows a search for the nearest point. `slopes` may be NULL.
SIMD_INLINE Floats distance_to_border(const Lattice *lattice, Form form, const CellPlaces places[AXIS_COUNT],
                                      int at, Feature (*features)[LAYER_CELLS], Search *search,
                                      Floats *slopes) {
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++)
        search->owner[axis] = place_of_rank(form, &search->first, axis);
    search->to_owner = floats_sqrt(search->first.distance);
    form = (Form){form.dimensions, METRIC_EUCLIDEAN, .keeps_cells = slopes, .seeks_border = true,
                  .jitter = form.jitter};
    search_outwards(lattice, form, places, at, features, search);
    if (slopes) {
        Floats length = {0};
        for (int axis = 0; axis < form.dimensions; axis++) {
            slopes[axis] = search->owner[axis] - place_of_rank(form, &search->first, axis);
            length += slopes[axis] * slopes[axis];
        }
        for (int axis = 0; axis < form.dimensions; axis++) slopes[axis] /= floats_sqrt(length);
    }
    return floats_sqrt(search->first.distance);
}

// Of any output but the edge. `slopes` arrives zeroed, or is NULL.
SIMD_INLINE Floats output_of_nearest(Form form, CellularOutput output, const Search *search, Floats *slopes) {
    const Rank *first = &search->first;
    if (output == CELLULAR_VALUE) return heights_of(first->bits * CELLULAR_VALUE_MIX);
    if (cellular_is_place(output)) {
        Floats way = {0};
        form.jitter = 1;
#pragma GCC unroll AXIS_COUNT
        for (int axis = 0; axis < form.dimensions; axis++) {
            if (axis != cellular_place_axis(output)) continue;
            way = place_of_rank(form, first, axis) - search->fractions[axis];
            if (slopes) slopes[axis] = floats_splat(-1);
        }
        return way;
    }
    Rank last = form.keeps_second ? search->second : *first;
    if (slopes) add_slopes(form, search, &last, 1, slopes);
    if (output != CELLULAR_F2_LESS_F1) return true_distance(form, &last);
    if (slopes) add_slopes(form, search, first, -1, slopes);
    return true_distance(form, &last) - true_distance(form, first);
}

// `features` has room for the layers.
SIMD_INLINE void cellular_lanes(const Lattice *restrict lattice, int dimensions, Metric metric,
                                CellularOutput output, float jitter, bool sloped,
                                const CellPlaces *restrict places, int count, Tally tally,
                                Feature (*features)[LAYER_CELLS]) {
    bool keeps_second = cellular_needs_second(output);
    Form form = {dimensions, metric, keeps_second, sloped || !(keeps_second || output == CELLULAR_F1),
                 .jitter = jitter};
    Held held = held_nothing(places);
    for (int at = 0; at < count; at += SIMD_LANES) {
        if (has_moved(places, dimensions, at, &held)) find_adjoining(lattice, form, places, at, features);
        Search search = {0};
        fractions_load(places, dimensions, at, search.fractions);
        search_outwards(lattice, form, places, at, features, &search);
        Floats slopes[AXIS_COUNT] = {0}, *wanted = sloped ? slopes : NULL;
        Floats value = output == CELLULAR_EDGE
                           ? distance_to_border(lattice, form, places, at, features, &search, wanted)
                           : output_of_nearest(form, output, &search, wanted);
        if (sloped)
            tally_add_sloped(&tally, dimensions, at, value, slopes);
        else
            tally_add(&tally, at, value);
    }
}

static void cellular_any(const NoiseSettings *settings, const Lattice *lattice,
                         const CellPlaces places[AXIS_COUNT], int count, Tally tally, bool sloped) {
    float jitter = (float)settings->jitter;
    Metric metric = settings->metric;
    CellularOutput output = settings->output;
    Feature features[9][LAYER_CELLS];
    if (settings->dimensions == 2)
        cellular_lanes(lattice, 2, metric, output, jitter, sloped, places, count, tally, features);
    else if (settings->dimensions == 3)
        cellular_lanes(lattice, 3, metric, output, jitter, sloped, places, count, tally, features);
    else
        cellular_lanes(lattice, 4, metric, output, jitter, sloped, places, count, tally, features);
}

static void cellular_batch(const NoiseSettings *settings, const Lattice *lattice,
                           const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    if (settings->dimensions == 2 && settings->metric == METRIC_EUCLIDEAN && settings->output == CELLULAR_F1)
        cellular_lanes(lattice, 2, METRIC_EUCLIDEAN, CELLULAR_F1, (float)settings->jitter, false, places,
                       count, tally, (Feature[1][LAYER_CELLS]){0});
    else
        cellular_any(settings, lattice, places, count, tally, false);
}

static void cellular_sloped(const NoiseSettings *settings, const Lattice *lattice,
                            const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    cellular_any(settings, lattice, places, count, tally, true);
}

const KindKernels SIMD_NAME(cellular_kernels) = {cellular_at, cellular_batch, cellular_sloped};
