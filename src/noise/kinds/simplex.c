// Simplex noise at a point, in doubles.
#include "noise/kinds/simplex.h"

// The way across the cell steps along the axes in order of falling fraction. This is an axis's turn, from 0.
static inline __attribute__((always_inline)) int turn_of(const CellPlace places[AXIS_COUNT], int dimensions,
                                                         int axis) {
    int turn = 0;
    for (int other = 0; other < dimensions; other++)
        turn += other < axis ? places[other].fraction >= places[axis].fraction
                             : places[other].fraction > places[axis].fraction;
    return turn;
}

static inline __attribute__((always_inline)) double
simplex_point(const Lattice *lattice, const CellPlace places[AXIS_COUNT], int dimensions, double *slope) {
    uint32_t keys[AXIS_COUNT][2];
    for (int axis = 0; axis < dimensions; axis++)
        for (int far = 0; far < 2; far++)
            keys[axis][far] = lattice_key(lattice, axis, places[axis].cell + far);
    double sum = 0, fractions = 0, gain = simplex_gain(dimensions);
    for (int axis = 0; axis < dimensions; axis++) fractions += places[axis].fraction;
    for (int corner = 0; corner <= dimensions; corner++) {
        uint32_t own[AXIS_COUNT];
        double away[AXIS_COUNT], falloff = 0.5, ramp = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            int far = turn_of(places, dimensions, axis) < corner;
            own[axis] = keys[axis][far];
            away[axis] = places[axis].fraction - far - (fractions - corner) * simplex_unskew(dimensions);
            falloff -= away[axis] * away[axis];
        }
        if (falloff <= 0) continue;
        const GradientRow *gradients = gradients_in(dimensions);
        int gradient = lattice_gradient(lattice, dimensions, own);
        for (int axis = 0; axis < dimensions; axis++) ramp += gradients[axis][gradient] * away[axis];
        double cube = gain * falloff * falloff * falloff;
        sum += cube * falloff * ramp;
        for (int axis = 0; slope && axis < dimensions; axis++)
            slope[axis] += cube * (falloff * gradients[axis][gradient] - 8 * ramp * away[axis]);
    }
    return sum;
}

double simplex_at(const NoiseSettings *settings, const Lattice *lattice, const CellPlace places[AXIS_COUNT],
                  double *slope) {
    if (settings->dimensions == 4) return simplex_point(lattice, places, 4, slope);
    return settings->dimensions == 2 ? simplex_point(lattice, places, 2, slope)
                                     : simplex_point(lattice, places, 3, slope);
}
