// One octave of cellular noise at any places. Euclidean distances stay squared until the end.
#include <stdlib.h>

#include "noise/lanes.h"

enum { MAX_REACH = 3 }; // no second neighbour is further than 3 away, in any metric

// The cells on each side of a sample along one axis: their keys, and the way to the lowest place for a point.
typedef struct {
    Uints keys[2 * MAX_REACH + 1];
    Floats away[2 * MAX_REACH + 1];
} Row;

typedef struct {
    Floats first, second;
    Uints bits; // of the first
} Nearest;

// The kernel is inlined for constant forms, so that its loops unroll and lose what the output does not need.
typedef struct {
    int dimensions;
    Metric metric;
    CellularOutput output;
    float jitter;
} Form;

SIMD_INLINE void fill_row(const Lattice *lattice, Form form, const CellPlaces places[3], int axis, int at,
                          int reach, Row *row) {
    uint32_t period = places[axis].period;
    Uints before = cells_load(&places[axis], at), after = before;
    Floats own = (0.5F - form.jitter / 2) - floats_load(places[axis].fractions + at);
    row->keys[MAX_REACH] = keys_of(lattice, true, axis, before);
    row->away[MAX_REACH] = own;
    for (int step = 1; step <= reach; step++) {
        before += ((Uints)(before == 0) & period) - 1;
        after = cells_next(after, period);
        row->keys[MAX_REACH - step] = keys_of(lattice, true, axis, before);
        row->keys[MAX_REACH + step] = keys_of(lattice, true, axis, after);
        row->away[MAX_REACH - step] = own - (float)step;
        row->away[MAX_REACH + step] = own + (float)step;
    }
}

SIMD_INLINE void try_cell(Form form, const Row rows[3], const int steps[3], Nearest *nearest) {
    Uints keys = {0};
    for (int axis = 0; axis < form.dimensions; axis++) keys ^= rows[axis].keys[MAX_REACH + steps[axis]];
    Uints bits = bits_of(keys);
    int count = cellular_bit_count(form.dimensions);
    Floats distance = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < form.dimensions; axis++) {
        Floats share = floats_from_ints((Ints)(bits << axis * count >> (32 - count)));
        Floats away = rows[axis].away[MAX_REACH + steps[axis]] + share * (form.jitter / (float)(1 << count));
        away = form.metric == METRIC_EUCLIDEAN ? away * away : floats_abs(away);
        distance = axis == 0                         ? away
                   : form.metric == METRIC_CHEBYSHEV ? floats_max(distance, away)
                                                     : distance + away;
    }
    if (form.output == CELLULAR_VALUE)
        nearest->bits = (Uints)ints_select(distance < nearest->first, (Ints)bits, (Ints)nearest->bits);
    else if (form.output != CELLULAR_F1)
        nearest->second = floats_min(nearest->second, floats_max(nearest->first, distance));
    nearest->first = floats_min(nearest->first, distance);
}

// Whether a point more than `reach` cells away could matter to any lane. The others gain nothing by looking,
// so no sample's bits depend on its neighbours'.
SIMD_INLINE bool is_unsettled(Form form, const CellPlaces places[3], int at, int reach, Nearest nearest) {
    Floats off_centre = {0};
    for (int axis = 0; axis < form.dimensions; axis++)
        off_centre = floats_max(off_centre, floats_abs(floats_load(places[axis].fractions + at) - 0.5F));
    Floats clear = ((float)reach + 0.499F + (1 - form.jitter) / 2) - off_centre;
    Floats found =
        form.output == CELLULAR_F1 || form.output == CELLULAR_VALUE ? nearest.first : nearest.second;
    return mask_bits(found > (form.metric == METRIC_EUCLIDEAN ? clear * clear : clear));
}

static __attribute__((noinline)) Nearest search_further(const Lattice *lattice, Form form,
                                                        const CellPlaces places[3], int at, Nearest nearest) {
    Row rows[3];
    form.dimensions = form.dimensions == 3 ? 3 : 2; // tells the compiler how many rows are filled
    for (int axis = 0; axis < form.dimensions; axis++)
        fill_row(lattice, form, places, axis, at, MAX_REACH, &rows[axis]);
    for (int reach = 2; reach <= MAX_REACH && is_unsettled(form, places, at, reach - 1, nearest); reach++) {
        int depth = form.dimensions == 3 ? reach : 0;
        for (int k = -depth; k <= depth; k++)
            for (int j = -reach; j <= reach; j++)
                for (int i = -reach; i <= reach; i += abs(j) == reach || abs(k) == reach ? 1 : 2 * reach)
                    try_cell(form, rows, (int[]){i, j, k}, &nearest);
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
    for (int at = 0; at < count; at += SIMD_LANES) {
        Row rows[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < form.dimensions; axis++)
            fill_row(lattice, form, places, axis, at, 1, &rows[axis]);
        Nearest nearest = {floats_splat(INFINITY), floats_splat(INFINITY), {0}};
        int depth = form.dimensions == 3;
        for (int k = -depth; k <= depth; k++)
#pragma GCC unroll 9
            for (int cell = 0; cell < 9; cell++)
                try_cell(form, rows, (int[]){cell % 3 - 1, cell / 3 - 1, k}, &nearest);
        if (is_unsettled(form, places, at, 1, nearest))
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
