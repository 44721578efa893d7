// Cellular noise at a point, in doubles.
#include "noise/kinds/cellular.h"

#include <stdlib.h>

typedef struct {
    double distance;         // to the point, or in a search for the border to its bisector
    double away[AXIS_COUNT]; // from the sample to the point
    uint32_t bits;
} Neighbour;

typedef struct {
    const NoiseSettings *settings;
    const Lattice *lattice;
    const CellPlace *places;
    const Neighbour *owner; // of the region whose border is sought; NULL in a search for the nearest points
    Neighbour nearest[2];
} Search;

static double share_of(uint32_t bits, int dimensions, int axis) {
    int count = cellular_bit_count(dimensions);
    return (bits << axis * count >> (32 - count)) / (double)(1 << count);
}

static uint32_t key_at(const Search *search, int axis, int step) {
    if (axis >= search->settings->dimensions) return 0;
    uint32_t cell = search->places[axis].cell, period = search->places[axis].period;
    return lattice_key(search->lattice, axis,
                       period ? lattice_wrap((double)cell + step, period) : cell + step);
}

// Gives the length of the way from one point to the other.
static double way_between(const Neighbour *from, const Neighbour *to, double way[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) way[axis] = to->away[axis] - from->away[axis];
    return metric_length(METRIC_EUCLIDEAN, way);
}

static double distance_to_bisector(const Neighbour *owner, const Neighbour *other) {
    double way[AXIS_COUNT], length = way_between(owner, other, way), along = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) along += way[axis] * (owner->away[axis] + way[axis] / 2);
    return length > 0 ? fabs(along) / length : INFINITY;
}

static void try_cell(Search *search, uint32_t keys, const int steps[AXIS_COUNT]) {
    const NoiseSettings *settings = search->settings;
    Neighbour found = {.bits = lattice_bits(keys)}, *nearest = search->nearest;
    for (int axis = 0; axis < settings->dimensions; axis++) {
        double share = share_of(found.bits, settings->dimensions, axis);
        found.away[axis] =
            steps[axis] + 0.5 + settings->jitter * (share - 0.5) - search->places[axis].fraction;
    }
    found.distance = search->owner ? distance_to_bisector(search->owner, &found)
                                   : metric_length(settings->metric, found.away);
    if (found.distance >= nearest[1].distance) return;
    bool first = found.distance < nearest[0].distance;
    nearest[1] = first ? nearest[0] : found;
    if (first) nearest[0] = found;
}

// No point that is further from the sample than this can change the result.
static double search_radius(const Search *search) {
    if (search->owner) return search->owner->distance + 2 * search->nearest[0].distance;
    return search->nearest[cellular_needs_second(search->settings->output)].distance;
}

static bool row_is_too_far(const Search *search, const int steps[AXIS_COUNT]) {
    double gaps[AXIS_COUNT] = {0};
    for (int axis = AXIS_Y; axis < AXIS_COUNT && axis < search->settings->dimensions; axis++) {
        double gap = fabs(steps[axis] + 0.5 - search->places[axis].fraction) - 0.501;
        gaps[axis] = gap > 0 ? gap : 0;
    }
    return metric_length(search->settings->metric, gaps) > search_radius(search);
}

// Tries the cells `reach` steps away, and with a reach of 1 the sample's own too.
static void search_shell(Search *search, int reach) {
    int dimensions = search->settings->dimensions;
    int z_reach = dimensions > AXIS_Z ? reach : 0, w_reach = dimensions > AXIS_W ? reach : 0;
    for (int l = -w_reach; l <= w_reach; l++)
        for (int k = -z_reach; k <= z_reach; k++)
            for (int j = -reach; j <= reach; j++) {
                if (row_is_too_far(search, (int[]){0, j, k, l})) continue;
                uint32_t keys =
                    key_at(search, AXIS_Y, j) ^ key_at(search, AXIS_Z, k) ^ key_at(search, AXIS_W, l);
                bool is_whole = reach == 1 || abs(j) == reach || abs(k) == reach || abs(l) == reach;
                for (int i = -reach; i <= reach; i += is_whole ? 1 : 2 * reach)
                    try_cell(search, keys ^ key_at(search, AXIS_X, i), (int[]){i, j, k, l});
            }
}

static void search_outwards(Search *search) {
    double margin = 0.5; // to the nearest wall of the cell
    for (int axis = 0; axis < search->settings->dimensions; axis++)
        margin = fmin(margin, 0.5 - fabs(search->places[axis].fraction - 0.5));
    search->nearest[0] = search->nearest[1] = (Neighbour){INFINITY};
    int reach = 0;
    do search_shell(search, ++reach);
    while (search_radius(search) > reach + margin);
}

static void add_slope(const Search *search, const Neighbour *neighbour, double sign, double *slope) {
    Metric metric = search->settings->metric;
    for (int axis = 0; slope && axis < search->settings->dimensions; axis++) {
        double away = neighbour->away[axis];
        if (metric == METRIC_EUCLIDEAN && neighbour->distance > 0)
            slope[axis] -= sign * away / neighbour->distance;
        else if (metric != METRIC_CHEBYSHEV || fabs(away) == neighbour->distance)
            slope[axis] += away > 0 ? -sign : sign;
    }
}

static double distance_to_border(const Search *done, double *slope) {
    Search search = {done->settings, done->lattice, done->places, .owner = &done->nearest[0]};
    search_outwards(&search);
    double way[AXIS_COUNT], length = way_between(search.owner, &search.nearest[0], way);
    for (int axis = 0; slope && axis < done->settings->dimensions; axis++) slope[axis] = -way[axis] / length;
    return search.nearest[0].distance;
}

double cellular_at(const NoiseSettings *settings, const Lattice *lattice, const CellPlace places[AXIS_COUNT],
                   double *slope) {
    Search search = {settings, lattice, places};
    search_outwards(&search);
    CellularOutput output = settings->output;
    const Neighbour *first = &search.nearest[0], *last = &search.nearest[cellular_needs_second(output)];
    if (output == CELLULAR_VALUE) return lattice_height(first->bits * CELLULAR_VALUE_MIX);
    if (output == CELLULAR_EDGE) return distance_to_border(&search, slope);
    if (cellular_is_place(output)) {
        int axis = cellular_place_axis(output);
        if (slope) slope[axis] = -1;
        return first->away[axis] +
               (1 - settings->jitter) * (share_of(first->bits, settings->dimensions, axis) - 0.5);
    }
    add_slope(&search, last, 1, slope);
    if (output != CELLULAR_F2_LESS_F1) return last->distance;
    add_slope(&search, first, -1, slope);
    return last->distance - first->distance;
}
