// The search of cellular.h for a vector of samples. Euclidean distances stay squared until the end.
//
// A cell is passed over only when it can matter to no lane, and trying it changes nothing for a lane to which
// it cannot matter. So no sample's bits depend on its neighbours'.
#pragma once

#include <stdlib.h>

#include "noise/kinds/cellular.h"
#include "noise/kinds/octave.h"

// The kernel is inlined for constant forms, so that its loops unroll and lose what the output does not need.
typedef struct {
    int dimensions;
    Metric metric;
    bool keeps_second; // distance
    bool keeps_cells;  // that the distances belong to
    bool seeks_border;
    bool is_unrolled; // which is quicker, but worth its size only for the commonest forms
    float jitter;
} Form;

// A cell's point, from the first corner of the sample's own cell.
typedef struct {
    Floats place[AXIS_COUNT];
    Uints bits;
} Feature;

// The points of nine of the cells round the sample's own, which differ only along x and y.
typedef struct {
    Feature rows[3][3];
} Layer;

typedef struct {
    Floats distance;
    Uints bits, steps; // of its cell; see pack_steps
} Rank;

SIMD_INLINE void copy_rank(const Rank *from, Rank *to) {
    to->distance = from->distance, to->bits = from->bits, to->steps = from->steps;
}

typedef struct {
    Floats fractions[AXIS_COUNT];
    Floats owner[AXIS_COUNT], to_owner; // the nearest point and its distance, in a search for the border
    Rank first, second;
} Search;

// The keys of the cells on each side of the sample's own, along each axis.
typedef struct {
    Uints keys[AXIS_COUNT][2 * CELLULAR_MAX_REACH + 1];
    Uints before[AXIS_COUNT], after[AXIS_COUNT]; // the furthest cells so far
} Around;

SIMD_INLINE void look_further(const Lattice *lattice, Form form, const CellPlaces places[AXIS_COUNT],
                              int reach, Around *around) {
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++) {
        uint32_t period = places[axis].period;
        around->before[axis] += ((Uints)(around->before[axis] == 0) & period) - 1;
        around->after[axis] = cells_next(around->after[axis], period);
        around->keys[axis][CELLULAR_MAX_REACH - reach] = keys_of(lattice, true, axis, around->before[axis]);
        around->keys[axis][CELLULAR_MAX_REACH + reach] = keys_of(lattice, true, axis, around->after[axis]);
    }
}

SIMD_INLINE void look_around(const Lattice *lattice, Form form, const CellPlaces places[AXIS_COUNT], int at,
                             Around *around) {
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++) {
        around->before[axis] = around->after[axis] = cells_load(&places[axis], at);
        around->keys[axis][CELLULAR_MAX_REACH] = keys_of(lattice, true, axis, around->before[axis]);
    }
    look_further(lattice, form, places, 1, around);
}

// From 0 up to 2 to the power of the bit count.
SIMD_INLINE Floats shares_of(Form form, Uints bits, int axis) {
    int count = cellular_bit_count(form.dimensions);
    return floats_from_ints((Ints)(bits << axis * count >> (32 - count)));
}

SIMD_INLINE Floats place_of(Form form, Uints bits, int axis, Floats step) {
    return shares_of(form, bits, axis) * (form.jitter / (float)(1 << cellular_bit_count(form.dimensions))) +
           (step + (1 - form.jitter) / 2);
}

// A byte for each axis.
SIMD_INLINE uint32_t pack_steps(const int steps[AXIS_COUNT]) {
    uint32_t packed = 0;
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        packed += (uint32_t)(steps[axis] + CELLULAR_MAX_REACH) << 8 * axis;
    return packed;
}

SIMD_INLINE Floats place_of_rank(Form form, const Rank *rank, int axis) {
    return place_of(form, rank->bits, axis,
                    floats_from_ints((Ints)(rank->steps >> 8 * axis & 255) - CELLULAR_MAX_REACH));
}

SIMD_INLINE void find_feature(Form form, const Around *around, const int steps[AXIS_COUNT],
                              Feature *feature) {
    Uints keys = {0};
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++)
        keys ^= around->keys[axis][CELLULAR_MAX_REACH + steps[axis]];
    feature->bits = bits_of(keys);
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++)
        feature->place[axis] = place_of(form, feature->bits, axis, floats_splat((float)steps[axis]));
}

SIMD_INLINE Floats length_along(Form form, Floats away) {
    return form.metric == METRIC_EUCLIDEAN ? away * away : floats_abs(away);
}

SIMD_INLINE Floats join_lengths(Form form, Floats a, Floats b) {
    return form.metric == METRIC_CHEBYSHEV ? floats_max(a, b) : a + b;
}

SIMD_INLINE Floats distance_to_point(Form form, const Search *search, const Feature *feature) {
    Floats distance = length_along(form, feature->place[0] - search->fractions[0]);
#pragma GCC unroll AXIS_COUNT
    for (int axis = 1; axis < form.dimensions; axis++)
        distance =
            join_lengths(form, distance, length_along(form, feature->place[axis] - search->fractions[axis]));
    return distance;
}

// The owner itself gives 0 / 0, which is never the less.
SIMD_INLINE Floats distance_to_bisector(Form form, const Search *search, const Feature *feature) {
    Floats along = {0}, length = {0};
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++) {
        Floats way = feature->place[axis] - search->owner[axis];
        along += way * (search->owner[axis] - search->fractions[axis] + way * 0.5F);
        length += way * way;
    }
    return along * along / length;
}

SIMD_INLINE void take_cell_where(Ints mask, Uints bits, Uints steps, Rank *rank) {
    rank->bits = (Uints)ints_select(mask, (Ints)bits, (Ints)rank->bits);
    rank->steps = (Uints)ints_select(mask, (Ints)steps, (Ints)rank->steps);
}

// Keeps the two least distances with no branch: the greater of the old least and the new one may be the
// second.
SIMD_INLINE void try_feature(Form form, const Feature *feature, const int steps[AXIS_COUNT], Search *search) {
    Floats distance = form.seeks_border ? distance_to_bisector(form, search, feature)
                                        : distance_to_point(form, search, feature);
    Rank *first = &search->first, *second = &search->second;
    if (form.keeps_cells) {
        Uints packed = (Uints){0} + pack_steps(steps);
        Ints is_first = distance < first->distance;
        if (form.keeps_second) {
            take_cell_where(distance < second->distance, feature->bits, packed, second);
            take_cell_where(is_first, first->bits, first->steps, second);
        }
        take_cell_where(is_first, feature->bits, packed, first);
    }
    if (form.keeps_second)
        second->distance = floats_min(second->distance, floats_max(first->distance, distance));
    first->distance = floats_min(distance, first->distance);
}

// No point that is further from the sample than this can change the result.
SIMD_INLINE Floats search_radius(Form form, const Search *search) {
    if (form.seeks_border)
        return length_along(form, search->to_owner + 2 * floats_sqrt(search->first.distance));
    return form.keeps_second ? search->second.distance : search->first.distance;
}

// A little less than the least length along an axis to any point that is this many cells on.
SIMD_INLINE Floats gap_to(Form form, const Search *search, int axis, int step) {
    if (axis >= form.dimensions) return (Floats){0};
    Floats gap = floats_abs((float)step + 0.5F - search->fractions[axis]) - (form.jitter / 2 + 0.001F);
    return length_along(form, floats_max(gap, (Floats){0}));
}

SIMD_INLINE Floats gap_to_layer(Form form, const Search *search, int k, int l) {
    Floats gap = gap_to(form, search, AXIS_Z, k);
    return form.dimensions > AXIS_W ? join_lengths(form, gap, gap_to(form, search, AXIS_W, l)) : gap;
}

// Whether a point more than `reach` cells away could matter to any lane.
SIMD_INLINE bool is_unsettled(Form form, const Search *search, int reach) {
    Floats off_centre = floats_abs(search->fractions[0] - 0.5F);
#pragma GCC unroll AXIS_COUNT
    for (int axis = 1; axis < form.dimensions; axis++)
        off_centre = floats_max(off_centre, floats_abs(search->fractions[axis] - 0.5F));
    Floats clear = ((float)reach + 0.499F + (1 - form.jitter) / 2) - off_centre;
    return mask_bits(search_radius(form, search) > length_along(form, clear));
}

SIMD_INLINE void search_shell(Form form, const Around *around, int reach, Search *search) {
    int z_reach = form.dimensions > AXIS_Z ? reach : 0, w_reach = form.dimensions > AXIS_W ? reach : 0;
    Floats radius = search_radius(form, search);
    for (int l = -w_reach; l <= w_reach; l++)
        for (int k = -z_reach; k <= z_reach; k++) {
            Floats to_layer = gap_to_layer(form, search, k, l);
            if (!mask_bits(to_layer < radius)) continue;
            for (int j = -reach; j <= reach; j++) {
                Floats to_row = join_lengths(form, to_layer, gap_to(form, search, AXIS_Y, j));
                if (!mask_bits(to_row < radius)) continue;
                bool is_whole = abs(j) == reach || abs(k) == reach || abs(l) == reach;
                for (int i = -reach; i <= reach; i += is_whole ? 1 : 2 * reach) {
                    if (!mask_bits(join_lengths(form, to_row, gap_to(form, search, AXIS_X, i)) < radius))
                        continue;
                    Feature feature;
                    find_feature(form, around, (int[]){i, j, k, l}, &feature);
                    try_feature(form, &feature, (int[]){i, j, k, l}, search);
                }
            }
        }
}

static __attribute__((noinline)) void search_further(const Lattice *lattice, const Form *given,
                                                     const CellPlaces places[AXIS_COUNT], int at,
                                                     Search *search) {
    Form form = *given;
    form.dimensions = form.dimensions == 4   ? 4
                      : form.dimensions == 3 ? 3
                                             : 2; // tells the compiler how much is filled in
    Around around = {0};
    look_around(lattice, form, places, at, &around);
    for (int reach = 2; reach <= CELLULAR_MAX_REACH && is_unsettled(form, search, reach - 1); reach++) {
        look_further(lattice, form, places, reach, &around);
        search_shell(form, &around, reach, search);
    }
}

static inline int layer_count(int dimensions) { return dimensions == 2 ? 1 : dimensions == 3 ? 3 : 9; }

// The layers of adjoining cells go along z, and then along w.
SIMD_INLINE int z_step_of(Form form, int layer) { return form.dimensions > AXIS_Z ? layer % 3 - 1 : 0; }
SIMD_INLINE int w_step_of(Form form, int layer) { return form.dimensions > AXIS_W ? layer / 3 - 1 : 0; }

SIMD_INLINE void find_row(Form form, const Around *around, int j, int k, int l, Feature row[3]) {
#pragma GCC unroll 3
    for (int i = -1; i <= 1; i++) find_feature(form, around, (int[]){i, j, k, l}, &row[i + 1]);
}

SIMD_INLINE void try_row(Form form, const Feature row[3], int j, int k, int l, Search *search) {
#pragma GCC unroll 3
    for (int i = -1; i <= 1; i++) try_feature(form, &row[i + 1], (int[]){i, j, k, l}, search);
}

SIMD_INLINE void find_adjoining(const Lattice *lattice, Form form, const CellPlaces places[AXIS_COUNT],
                                int at, Layer *layers) {
    Around around;
    look_around(lattice, form, places, at, &around);
#pragma GCC unroll 1
    for (int layer = 0; layer < layer_count(form.dimensions); layer++) {
        int k = z_step_of(form, layer), l = w_step_of(form, layer);
        if (form.is_unrolled)
#pragma GCC unroll 3
            for (int j = -1; j <= 1; j++) find_row(form, &around, j, k, l, layers[layer].rows[j + 1]);
        else
#pragma GCC unroll 1
            for (int j = -1; j <= 1; j++) find_row(form, &around, j, k, l, layers[layer].rows[j + 1]);
    }
}

// Gives search_further copies, member by member, since an address or a copy of the whole would keep the
// search out of registers.
SIMD_INLINE void finish_search(const Lattice *lattice, Form form, const CellPlaces places[AXIS_COUNT], int at,
                               Search *search) {
    Search copy;
    copy.to_owner = search->to_owner;
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        copy.fractions[axis] = search->fractions[axis], copy.owner[axis] = search->owner[axis];
    copy_rank(&search->first, &copy.first);
    copy_rank(&search->second, &copy.second);
    search_further(lattice,
                   &(Form){form.dimensions, form.metric, form.keeps_second, form.keeps_cells,
                           form.seeks_border, .jitter = form.jitter},
                   places, at, &copy);
    copy_rank(&copy.first, &search->first);
    copy_rank(&copy.second, &search->second);
}

SIMD_INLINE void search_outwards(const Lattice *lattice, Form form, const CellPlaces places[AXIS_COUNT],
                                 int at, const Layer *layers, Search *search) {
    search->first.distance = search->second.distance = floats_splat(INFINITY);
#pragma GCC unroll 1
    for (int layer = 0; layer < layer_count(form.dimensions); layer++) {
        int k = z_step_of(form, layer), l = w_step_of(form, layer);
        if (layer > 1 && !mask_bits(gap_to_layer(form, search, k, l) < search_radius(form, search))) continue;
        if (form.is_unrolled)
#pragma GCC unroll 3
            for (int j = -1; j <= 1; j++) try_row(form, layers[layer].rows[j + 1], j, k, l, search);
        else
#pragma GCC unroll 1
            for (int j = -1; j <= 1; j++) try_row(form, layers[layer].rows[j + 1], j, k, l, search);
    }
    if (__builtin_expect(is_unsettled(form, search, 1), false))
        finish_search(lattice, form, places, at, search);
}
