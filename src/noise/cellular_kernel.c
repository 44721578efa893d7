// One octave of cellular noise at any places. Euclidean distances stay squared until the end.
#include <stdlib.h>

#include "noise/octave.h"

enum { MAX_REACH = 3 }; // no second neighbour is further than 3 away, in any metric

// The kernel is inlined for constant forms, so that its loops unroll and lose what the output does not need.
typedef struct {
    int dimensions;
    Metric metric;
    CellularOutput output;
    float jitter;
} Form;

// The keys of the cells on each side of the sample's own, along each axis.
typedef struct {
    Uints keys[3][2 * MAX_REACH + 1];
} Around;

// A cell's point, from the first corner of the sample's own cell.
typedef struct {
    Floats place[3];
    Uints bits;
} Feature;

typedef struct {
    Floats first, second;
    Uints bits; // of the first
} Nearest;

SIMD_INLINE void look_around(const Lattice *lattice, Form form, const CellPlaces places[3], int at, int reach,
                             Around *around) {
#pragma GCC unroll 3
    for (int axis = 0; axis < form.dimensions; axis++) {
        uint32_t period = places[axis].period;
        Uints before = cells_load(&places[axis], at), after = before;
        around->keys[axis][MAX_REACH] = keys_of(lattice, true, axis, before);
        for (int step = 1; step <= reach; step++) {
            before += ((Uints)(before == 0) & period) - 1;
            after = cells_next(after, period);
            around->keys[axis][MAX_REACH - step] = keys_of(lattice, true, axis, before);
            around->keys[axis][MAX_REACH + step] = keys_of(lattice, true, axis, after);
        }
    }
}

SIMD_INLINE void find_feature(Form form, const Around *around, const int steps[3], Feature *feature) {
    Uints keys = {0};
    for (int axis = 0; axis < form.dimensions; axis++) keys ^= around->keys[axis][MAX_REACH + steps[axis]];
    feature->bits = bits_of(keys);
    int count = cellular_bit_count(form.dimensions);
#pragma GCC unroll 3
    for (int axis = 0; axis < form.dimensions; axis++) {
        Floats share = floats_from_ints((Ints)(feature->bits << axis * count >> (32 - count)));
        feature->place[axis] =
            share * (form.jitter / (float)(1 << count)) + ((float)steps[axis] + (1 - form.jitter) / 2);
    }
}

SIMD_INLINE void try_feature(Form form, const Feature *feature, const Floats fractions[3], Nearest *nearest) {
    Floats distance = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < form.dimensions; axis++) {
        Floats away = feature->place[axis] - fractions[axis];
        away = form.metric == METRIC_EUCLIDEAN ? away * away : floats_abs(away);
        distance = axis == 0                         ? away
                   : form.metric == METRIC_CHEBYSHEV ? floats_max(distance, away)
                                                     : distance + away;
    }
    if (form.output == CELLULAR_VALUE)
        nearest->bits =
            (Uints)ints_select(distance < nearest->first, (Ints)feature->bits, (Ints)nearest->bits);
    else if (form.output != CELLULAR_F1)
        nearest->second = floats_min(nearest->second, floats_max(nearest->first, distance));
    nearest->first = floats_min(nearest->first, distance);
}

// Whether a point more than `reach` cells away could matter to any lane. The others gain nothing by looking,
// so no sample's bits depend on its neighbours'.
SIMD_INLINE bool is_unsettled(Form form, const Floats fractions[3], int reach, Nearest nearest) {
    Floats off_centre = floats_abs(fractions[0] - 0.5F);
    for (int axis = 1; axis < form.dimensions; axis++)
        off_centre = floats_max(off_centre, floats_abs(fractions[axis] - 0.5F));
    Floats clear = ((float)reach + 0.499F + (1 - form.jitter) / 2) - off_centre;
    Floats found =
        form.output == CELLULAR_F1 || form.output == CELLULAR_VALUE ? nearest.first : nearest.second;
    return mask_bits(found > (form.metric == METRIC_EUCLIDEAN ? clear * clear : clear));
}

static __attribute__((noinline)) Nearest search_further(const Lattice *lattice, Form form,
                                                        const CellPlaces places[3], int at, Nearest nearest) {
    Around around;
    Floats fractions[3];
    form.dimensions = form.dimensions == 3 ? 3 : 2; // tells the compiler how much is filled in
    look_around(lattice, form, places, at, MAX_REACH, &around);
    fractions_load(places, form.dimensions, at, fractions);
    for (int reach = 2; reach <= MAX_REACH && is_unsettled(form, fractions, reach - 1, nearest); reach++) {
        int depth = form.dimensions == 3 ? reach : 0;
        for (int k = -depth; k <= depth; k++)
            for (int j = -reach; j <= reach; j++)
                for (int i = -reach; i <= reach; i += abs(j) == reach || abs(k) == reach ? 1 : 2 * reach) {
                    Feature feature;
                    find_feature(form, &around, (int[]){i, j, k}, &feature);
                    try_feature(form, &feature, fractions, &nearest);
                }
    }
    return nearest;
}

SIMD_INLINE Floats cellular_output(Form form, Nearest nearest) {
    if (form.output == CELLULAR_VALUE) return heights_of(nearest.bits * CELLULAR_VALUE_MIX);
    Floats first = form.metric == METRIC_EUCLIDEAN ? floats_sqrt(nearest.first) : nearest.first;
    if (form.output == CELLULAR_F1) return first;
    Floats second = form.metric == METRIC_EUCLIDEAN ? floats_sqrt(nearest.second) : nearest.second;
    return form.output == CELLULAR_F2 ? second : second - first;
}

SIMD_INLINE void cellular(const Lattice *restrict lattice, Form form, const CellPlaces *restrict places,
                          int count, Tally tally) {
    int depth = form.dimensions == 3;
    Held held = held_nothing(places);
    Feature features[3][9] = {0};
    for (int at = 0; at < count; at += SIMD_LANES) {
        if (has_moved(places, form.dimensions, at, &held)) {
            Around around;
            look_around(lattice, form, places, at, 1, &around);
            for (int k = -depth; k <= depth; k++)
#pragma GCC unroll 9
                for (int cell = 0; cell < 9; cell++)
                    find_feature(form, &around, (int[]){cell % 3 - 1, cell / 3 - 1, k},
                                 &features[k + depth][cell]);
        }
        Floats fractions[3];
        fractions_load(places, form.dimensions, at, fractions);
        Nearest nearest = {floats_splat(INFINITY), floats_splat(INFINITY), {0}};
        for (int layer = 0; layer <= 2 * depth; layer++)
#pragma GCC unroll 9
            for (int cell = 0; cell < 9; cell++)
                try_feature(form, &features[layer][cell], fractions, &nearest);
        if (is_unsettled(form, fractions, 1, nearest))
            nearest = search_further(lattice, form, places, at, nearest);
        tally_add(&tally, at, cellular_output(form, nearest));
    }
}

void SIMD_NAME(cellular_points)(const NoiseSettings *settings, const Lattice *lattice,
                                const CellPlaces places[3], int count, Tally tally) {
    float jitter = (float)settings->jitter;
    if (settings->dimensions == 3)
        cellular(lattice, (Form){3, settings->metric, settings->output, jitter}, places, count, tally);
    else if (settings->metric == METRIC_EUCLIDEAN && settings->output == CELLULAR_F1)
        cellular(lattice, (Form){2, METRIC_EUCLIDEAN, CELLULAR_F1, jitter}, places, count, tally);
    else
        cellular(lattice, (Form){2, settings->metric, settings->output, jitter}, places, count, tally);
}
