// Cellular noise in vector code: each output and its slopes, from what the search finds.
#include "noise/kinds/cellular_search.h"

SIMD_INLINE Floats true_distance(Form form, const Rank *rank) {
    return form.metric == METRIC_EUCLIDEAN ? floats_sqrt(rank->distance) : rank->distance;
}

SIMD_INLINE void add_slopes(Form form, const Search *search, const Rank *rank, float sign,
                            Floats slopes[AXIS_COUNT]) {
    Floats distance = true_distance(form, rank);
#pragma GCC unroll AXIS_COUNT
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
                                      int at, const Layer *layers, Search *search, Floats *slopes) {
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++)
        search->owner[axis] = place_of_rank(form, &search->first, axis);
    search->to_owner = floats_sqrt(search->first.distance);
    form = (Form){form.dimensions, METRIC_EUCLIDEAN, .keeps_cells = slopes, .seeks_border = true,
                  .jitter = form.jitter};
    search_outwards(lattice, form, places, at, layers, search);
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
    Rank last;
    if (form.keeps_second)
        copy_rank(&search->second, &last);
    else
        copy_rank(first, &last);
    if (slopes) add_slopes(form, search, &last, 1, slopes);
    if (output != CELLULAR_F2_LESS_F1) return true_distance(form, &last);
    if (slopes) add_slopes(form, search, first, -1, slopes);
    return true_distance(form, &last) - true_distance(form, first);
}

// `layers` has room for as many as the dimensions need.
SIMD_INLINE void cellular_lanes(const Lattice *restrict lattice, Form form, CellularOutput output,
                                bool sloped, const CellPlaces *restrict places, int count, Tally tally,
                                Layer *layers) {
    int dimensions = form.dimensions;
    Held held = held_nothing(places);
    for (int at = 0; at < count; at += SIMD_LANES) {
        if (has_moved(places, dimensions, at, &held)) find_adjoining(lattice, form, places, at, layers);
        Search search = {0};
        fractions_load(places, dimensions, at, search.fractions);
        search_outwards(lattice, form, places, at, layers, &search);
        Floats slopes[AXIS_COUNT] = {0}, *wanted = sloped ? slopes : NULL;
        Floats value = output == CELLULAR_EDGE
                           ? distance_to_border(lattice, form, places, at, layers, &search, wanted)
                           : output_of_nearest(form, output, &search, wanted);
        if (sloped)
            tally_add_sloped(&tally, dimensions, at, value, slopes);
        else
            tally_add(&tally, at, value);
    }
}

static void cellular_any(const NoiseSettings *settings, const Lattice *lattice,
                         const CellPlaces places[AXIS_COUNT], int count, Tally tally, bool sloped) {
    CellularOutput output = settings->output;
    bool keeps_second = cellular_needs_second(output);
    Form form = {2, settings->metric, keeps_second,
                 .keeps_cells = sloped || !(keeps_second || output == CELLULAR_F1),
                 .jitter = (float)settings->jitter};
    Layer layers[9];
    if (settings->dimensions == 2) {
        form.is_unrolled = true;
        cellular_lanes(lattice, form, output, sloped, places, count, tally, layers);
    } else if (settings->dimensions == 3) {
        form.dimensions = 3;
        cellular_lanes(lattice, form, output, sloped, places, count, tally, layers);
    } else {
        form.dimensions = 4;
        cellular_lanes(lattice, form, output, sloped, places, count, tally, layers);
    }
}

SIMD_INLINE void plain_cellular(const NoiseSettings *settings, const Lattice *lattice, int dimensions,
                                const CellPlaces places[AXIS_COUNT], int count, Tally tally, Layer *layers) {
    Form form = {dimensions, METRIC_EUCLIDEAN, .is_unrolled = true, .jitter = (float)settings->jitter};
    cellular_lanes(lattice, form, CELLULAR_F1, false, places, count, tally, layers);
}

static void cellular_batch(const NoiseSettings *settings, const Lattice *lattice,
                           const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    bool is_plain = settings->metric == METRIC_EUCLIDEAN && settings->output == CELLULAR_F1;
    Layer layers[3];
    if (is_plain && settings->dimensions == 2)
        plain_cellular(settings, lattice, 2, places, count, tally, &(Layer){0});
    else if (is_plain && settings->dimensions == 3)
        plain_cellular(settings, lattice, 3, places, count, tally, layers);
    else
        cellular_any(settings, lattice, places, count, tally, false);
}

static void cellular_sloped(const NoiseSettings *settings, const Lattice *lattice,
                            const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    cellular_any(settings, lattice, places, count, tally, true);
}

const KindKernels SIMD_NAME(cellular_kernels) = {cellular_at, cellular_batch, cellular_sloped};
