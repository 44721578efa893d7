// Cellular noise: the two nearest of the points that lie one to a cell.
//
// A cell's point comes from the cell's random bits, so nothing is stored. Both forms try the sample's own
// cell and those that adjoin it, and then shells of cells further out for as long as one of those could hold
// a nearer point than was found. That is rare, but leaving it out would cut seams into the second distance.
#include <stdlib.h>

#include "noise/kinds/octave.h"

// A point's place in its cell takes this many of the cell's bits for each axis, x highest.
static inline int cellular_bit_count(int dimensions) { return dimensions == 2 ? 16 : 10; }
#define CELLULAR_VALUE_MIX 0x9E3779B1U

typedef struct {
    double distance;
    double away[AXIS_COUNT]; // from the sample to the point
    uint32_t bits;
} Neighbour;

static Neighbour neighbour_at(const NoiseSettings *settings, const Lattice *lattice,
                              const CellPlace places[AXIS_COUNT], const int steps[AXIS_COUNT]) {
    uint32_t keys = 0;
    for (int axis = 0; axis < settings->dimensions; axis++) {
        uint32_t cell = places[axis].cell, period = places[axis].period;
        keys ^= lattice_key(lattice, axis,
                            period ? lattice_wrap((double)cell + steps[axis], period) : cell + steps[axis]);
    }
    Neighbour neighbour = {.bits = lattice_bits(keys)};
    int count = cellular_bit_count(settings->dimensions);
    for (int axis = 0; axis < settings->dimensions; axis++) {
        double share = (neighbour.bits << axis * count >> (32 - count)) / (double)(1 << count);
        neighbour.away[axis] = steps[axis] + 0.5 + settings->jitter * (share - 0.5) - places[axis].fraction;
    }
    neighbour.distance = metric_length(settings->metric, neighbour.away);
    return neighbour;
}

// Tries the cells `reach` steps away, and with a reach of 1 the sample's own too.
static void search_shell(const NoiseSettings *settings, const Lattice *lattice,
                         const CellPlace places[AXIS_COUNT], int reach, Neighbour nearest[2]) {
    int depth = settings->dimensions == 3 ? reach : 0;
    for (int k = -depth; k <= depth; k++)
        for (int j = -reach; j <= reach; j++)
            for (int i = -reach; i <= reach; i++) {
                if (reach > 1 && abs(i) < reach && abs(j) < reach && abs(k) < reach) continue;
                Neighbour found = neighbour_at(settings, lattice, places, (int[AXIS_COUNT]){i, j, k});
                if (found.distance >= nearest[1].distance) continue;
                bool first = found.distance < nearest[0].distance;
                nearest[1] = first ? nearest[0] : found;
                if (first) nearest[0] = found;
            }
}

static void add_slope(Metric metric, const Neighbour *neighbour, double sign, double *slope) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        double away = neighbour->away[axis];
        if (metric == METRIC_EUCLIDEAN && neighbour->distance > 0)
            slope[axis] -= sign * away / neighbour->distance;
        else if (metric != METRIC_CHEBYSHEV || fabs(away) == neighbour->distance)
            slope[axis] += away > 0 ? -sign : sign;
    }
}

static double cellular_at(const NoiseSettings *settings, const Lattice *lattice,
                          const CellPlace places[AXIS_COUNT], double *slope) {
    CellularOutput output = settings->output;
    bool needs_second = output == CELLULAR_F2 || output == CELLULAR_F2_LESS_F1;
    double margin = 0.5; // to the nearest wall of the cell
    for (int axis = 0; axis < settings->dimensions; axis++)
        margin = fmin(margin, 0.5 - fabs(places[axis].fraction - 0.5));

    Neighbour nearest[2] = {{INFINITY}, {INFINITY}};
    int reach = 0;
    do search_shell(settings, lattice, places, ++reach, nearest);
    while (nearest[needs_second].distance > reach + margin);

    if (output == CELLULAR_VALUE) return lattice_height(nearest[0].bits * CELLULAR_VALUE_MIX);
    if (slope) add_slope(settings->metric, &nearest[needs_second], 1, slope);
    if (output != CELLULAR_F2_LESS_F1) return nearest[needs_second].distance;
    if (slope) add_slope(settings->metric, &nearest[0], -1, slope);
    return nearest[1].distance - nearest[0].distance;
}

// The vector form, in which Euclidean distances stay squared until the end.

enum { LAYERS = 3 };    // of nine cells each, round a cell in space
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
    Uints keys[AXIS_COUNT][2 * MAX_REACH + 1];
} Around;

// A cell's point, from the first corner of the sample's own cell.
typedef struct {
    Floats place[AXIS_COUNT];
    Uints bits;
} Feature;

typedef struct {
    Floats first, second;
    Uints bits; // of the first
} Nearest;

SIMD_INLINE void look_around(const Lattice *lattice, Form form, const CellPlaces places[AXIS_COUNT], int at,
                             int reach, Around *around) {
#pragma GCC unroll AXIS_COUNT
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

SIMD_INLINE void find_feature(Form form, const Around *around, const int steps[AXIS_COUNT],
                              Feature *feature) {
    Uints keys = {0};
    for (int axis = 0; axis < form.dimensions; axis++) keys ^= around->keys[axis][MAX_REACH + steps[axis]];
    feature->bits = bits_of(keys);
    int count = cellular_bit_count(form.dimensions);
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++) {
        Floats share = floats_from_ints((Ints)(feature->bits << axis * count >> (32 - count)));
        feature->place[axis] =
            share * (form.jitter / (float)(1 << count)) + ((float)steps[axis] + (1 - form.jitter) / 2);
    }
}

// Keeps the two least distances with no branch: the greater of the old least and the new one may be the
// second.
SIMD_INLINE void try_feature(Form form, const Feature *feature, const Floats fractions[AXIS_COUNT],
                             Nearest *nearest) {
    Floats distance = {0};
#pragma GCC unroll AXIS_COUNT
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
SIMD_INLINE bool is_unsettled(Form form, const Floats fractions[AXIS_COUNT], int reach, Nearest nearest) {
    Floats off_centre = floats_abs(fractions[0] - 0.5F);
    for (int axis = 1; axis < form.dimensions; axis++)
        off_centre = floats_max(off_centre, floats_abs(fractions[axis] - 0.5F));
    Floats clear = ((float)reach + 0.499F + (1 - form.jitter) / 2) - off_centre;
    Floats found =
        form.output == CELLULAR_F1 || form.output == CELLULAR_VALUE ? nearest.first : nearest.second;
    return mask_bits(found > (form.metric == METRIC_EUCLIDEAN ? clear * clear : clear));
}

static __attribute__((noinline)) Nearest search_further(const Lattice *lattice, Form form,
                                                        const CellPlaces places[AXIS_COUNT], int at,
                                                        Nearest nearest) {
    Around around;
    Floats fractions[AXIS_COUNT];
    form.dimensions = form.dimensions == 3 ? 3 : 2; // tells the compiler how much is filled in
    look_around(lattice, form, places, at, MAX_REACH, &around);
    fractions_load(places, form.dimensions, at, fractions);
    for (int reach = 2; reach <= MAX_REACH && is_unsettled(form, fractions, reach - 1, nearest); reach++) {
        int depth = form.dimensions == 3 ? reach : 0;
        for (int k = -depth; k <= depth; k++)
            for (int j = -reach; j <= reach; j++)
                for (int i = -reach; i <= reach; i += abs(j) == reach || abs(k) == reach ? 1 : 2 * reach) {
                    Feature feature;
                    find_feature(form, &around, (int[AXIS_COUNT]){i, j, k}, &feature);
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

SIMD_INLINE void cellular_lanes(const Lattice *restrict lattice, Form form, const CellPlaces *restrict places,
                                int count, Tally tally) {
    int depth = form.dimensions == 3;
    Held held = held_nothing(places);
    Feature features[LAYERS][9] = {0}; // of the adjoining cells
    for (int at = 0; at < count; at += SIMD_LANES) {
        if (has_moved(places, form.dimensions, at, &held)) {
            Around around;
            look_around(lattice, form, places, at, 1, &around);
            for (int k = -depth; k <= depth; k++)
#pragma GCC unroll 9
                for (int cell = 0; cell < 9; cell++)
                    find_feature(form, &around, (int[AXIS_COUNT]){cell % 3 - 1, cell / 3 - 1, k},
                                 &features[k + depth][cell]);
        }
        Floats fractions[AXIS_COUNT];
        fractions_load(places, form.dimensions, at, fractions);
        Nearest nearest = {floats_splat(INFINITY), floats_splat(INFINITY), {0}};
        for (int layer = 0; layer <= 2 * depth; layer++)
#pragma GCC unroll 9
            for (int cell = 0; cell < 9; cell++)
                try_feature(form, &features[layer][cell], fractions, &nearest);
        if (is_unsettled(form, fractions, 1, nearest)) {
            // Copies, since WebAssembly passes a struct by its address, which would keep these out of
            // registers.
            Form same = {form.dimensions, form.metric, form.output, form.jitter};
            Nearest found = search_further(lattice, same, places, at,
                                           (Nearest){nearest.first, nearest.second, nearest.bits});
            nearest = (Nearest){found.first, found.second, found.bits};
        }
        tally_add(&tally, at, cellular_output(form, nearest));
    }
}

static void cellular_batch(const NoiseSettings *settings, const Lattice *lattice,
                           const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    float jitter = (float)settings->jitter;
    if (settings->dimensions == 3)
        cellular_lanes(lattice, (Form){3, settings->metric, settings->output, jitter}, places, count, tally);
    else if (settings->metric == METRIC_EUCLIDEAN && settings->output == CELLULAR_F1)
        cellular_lanes(lattice, (Form){2, METRIC_EUCLIDEAN, CELLULAR_F1, jitter}, places, count, tally);
    else
        cellular_lanes(lattice, (Form){2, settings->metric, settings->output, jitter}, places, count, tally);
}

const KindKernels SIMD_NAME(cellular_kernels) = {cellular_at, cellular_batch};
