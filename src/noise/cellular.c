// Cellular noise at one point: the two nearest of the points that lie one to a cell.
#include <math.h>
#include <stdlib.h>

#include "noise/kinds.h"

typedef struct {
    double distance;
    double away[3]; // from the sample to the point
    uint32_t bits;
} Neighbour;

static double measure(Metric metric, const double away[3]) {
    double x = fabs(away[0]), y = fabs(away[1]), z = fabs(away[2]);
    if (metric == METRIC_EUCLIDEAN) return sqrt(x * x + y * y + z * z);
    if (metric == METRIC_MANHATTAN) return x + y + z;
    return x > y && x > z ? x : y > z ? y : z;
}

static Neighbour neighbour_at(const NoiseSettings *settings, const Lattice *lattice,
                              const CellPlace places[3], const int steps[3]) {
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
    neighbour.distance = measure(settings->metric, neighbour.away);
    return neighbour;
}

// Tries the cells `reach` steps away, and with a reach of 1 the sample's own too.
static void search_shell(const NoiseSettings *settings, const Lattice *lattice, const CellPlace places[3],
                         int reach, Neighbour nearest[2]) {
    int depth = settings->dimensions == 3 ? reach : 0;
    for (int k = -depth; k <= depth; k++)
        for (int j = -reach; j <= reach; j++)
            for (int i = -reach; i <= reach; i++) {
                if (reach > 1 && abs(i) < reach && abs(j) < reach && abs(k) < reach) continue;
                Neighbour found = neighbour_at(settings, lattice, places, (int[]){i, j, k});
                if (found.distance >= nearest[1].distance) continue;
                bool first = found.distance < nearest[0].distance;
                nearest[1] = first ? nearest[0] : found;
                if (first) nearest[0] = found;
            }
}

static void add_slope(Metric metric, const Neighbour *neighbour, double sign, double *slope) {
    for (int axis = 0; axis < 3; axis++) {
        double away = neighbour->away[axis];
        if (metric == METRIC_EUCLIDEAN && neighbour->distance > 0)
            slope[axis] -= sign * away / neighbour->distance;
        else if (metric != METRIC_CHEBYSHEV || fabs(away) == neighbour->distance)
            slope[axis] += away > 0 ? -sign : sign;
    }
}

double cellular_at(const NoiseSettings *settings, const Lattice *lattice, const CellPlace places[3],
                   double *slope) {
    CellularOutput output = settings->output;
    bool needs_second = output == CELLULAR_F2 || output == CELLULAR_F2_LESS_F1;
    double margin = 0.5; // to the nearest wall of the cell
    for (int axis = 0; axis < settings->dimensions; axis++)
        margin = fmin(margin, 0.5 - fabs(places[axis].fraction - 0.5));

    // The adjoining cells nearly always settle it. The search widens for as long as one further out could
    // win.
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

// The cell's own point bounds F1, and the one across the nearer wall in x bounds F2.
Interval cellular_range(const NoiseSettings *settings) {
    if (settings->output == CELLULAR_VALUE) return (Interval){-1, 1};
    double within = 0.5 + settings->jitter / 2;
    double along = settings->output == CELLULAR_F1 ? within : within + 0.5;
    return (Interval){
        0, measure(settings->metric, (double[]){along, within, settings->dimensions == 3 ? within : 0})};
}
