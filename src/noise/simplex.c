// Simplex noise at one point: each corner of a triangle or tetrahedron adds a ramp that dies away round it.
#include "noise/blend.h"

// The way across the cell steps along the axes in order of falling fraction. This is an axis's turn, from 0.
UNROLLED int turn_of(const CellPlace places[3], int dimensions, int axis) {
    int turn = 0;
    for (int other = 0; other < dimensions; other++)
        turn += other < axis ? places[other].fraction >= places[axis].fraction
                             : places[other].fraction > places[axis].fraction;
    return turn;
}

UNROLLED double simplex(const Lattice *lattice, const CellPlace places[3], int dimensions, double *slope) {
    uint32_t keys[3][2];
    corner_keys(lattice, places, dimensions, keys);
    double sum = 0, fractions = 0, gain = simplex_gain(dimensions);
    for (int axis = 0; axis < dimensions; axis++) fractions += places[axis].fraction;
    for (int corner = 0; corner <= dimensions; corner++) {
        uint32_t own[3];
        double away[3], falloff = 0.5, ramp = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            int far = turn_of(places, dimensions, axis) < corner;
            own[axis] = keys[axis][far];
            away[axis] = places[axis].fraction - far - (fractions - corner) * simplex_unskew(dimensions);
            falloff -= away[axis] * away[axis];
        }
        if (falloff <= 0) continue;
        const double(*gradients)[16] = dimensions == 2 ? GRADIENTS_2D : GRADIENTS_3D;
        int gradient = lattice_gradient(lattice, dimensions, own);
        for (int axis = 0; axis < dimensions; axis++) ramp += gradients[axis][gradient] * away[axis];
        double cube = gain * falloff * falloff * falloff;
        sum += cube * falloff * ramp;
        for (int axis = 0; slope && axis < dimensions; axis++)
            slope[axis] += cube * (falloff * gradients[axis][gradient] - 8 * ramp * away[axis]);
    }
    return sum;
}

double simplex_at(const NoiseSettings *settings, const Lattice *lattice, const CellPlace places[3],
                  double *slope) {
    return settings->dimensions == 2 ? simplex(lattice, places, 2, slope)
                                     : simplex(lattice, places, 3, slope);
}
