// Simplex noise: each corner of a triangle or tetrahedron adds a ramp that dies away round it. The places are
// on the slanted lattice, where the order of a sample's fractions says which triangle or tetrahedron it is
// in.
#include "noise/kinds/blend.h"
#include "noise/kinds/octave.h"
#include "noise/slant.h"

// The way across the cell steps along the axes in order of falling fraction. This is an axis's turn, from 0.
SIMD_INLINE int turn_of(const CellPlace places[AXIS_COUNT], int dimensions, int axis) {
    int turn = 0;
    for (int other = 0; other < dimensions; other++)
        turn += other < axis ? places[other].fraction >= places[axis].fraction
                             : places[other].fraction > places[axis].fraction;
    return turn;
}

SIMD_INLINE double simplex_point(const Lattice *lattice, const CellPlace places[AXIS_COUNT], int dimensions,
                                 double *slope) {
    uint32_t keys[AXIS_COUNT][2];
    corner_keys(lattice, places, dimensions, keys);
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

static double simplex_at(const NoiseSettings *settings, const Lattice *lattice,
                         const CellPlace places[AXIS_COUNT], double *slope) {
    return settings->dimensions == 2 ? simplex_point(lattice, places, 2, slope)
                                     : simplex_point(lattice, places, 3, slope);
}

SIMD_INLINE Floats die_away(Floats falloff, Floats ramp) {
    falloff = floats_max(falloff, (Floats){0});
    falloff *= falloff;
    return falloff * falloff * ramp;
}

// Never unskews. In the skewed fractions x and y, the squared distance from the cell's first corner is
// 2/3 (x^2 - xy + y^2). So that corner's falloff, 1/2 less that, is 3/4 - (x^2 - xy + y^2) when taken 3/2
// times over, and putting x - 1 or y - 1 into it shows that the other two corners' differ from it by a few
// additions. A ramp is linear in x and y, so the unskewing goes into the table of gradients, along with the
// gain and the (2/3)^4 that the falloffs owe. The middle corner is (1, 0) where x >= y, and otherwise (0, 1).
SIMD_INLINE void triangles(const Lattice *restrict lattice, const CellPlaces *restrict places, int count,
                           Tally tally) {
    float table[2][16], unskew = (float)simplex_unskew(2), gain = (float)(simplex_gain(2) * 16 / 81);
    for (int axis = 0; axis < 2; axis++)
        for (int n = 0; n < 16; n++)
            table[axis][n] = gain * (FLOAT_GRADIENTS_2D[axis][n] -
                                     unskew * (FLOAT_GRADIENTS_2D[0][n] + FLOAT_GRADIENTS_2D[1][n]));
    Held held = held_nothing(places);
    Gradient corners[4] = {0};
    for (int at = 0; at < count; at += SIMD_LANES) {
        if (has_moved(places, 2, at, &held))
            corner_gradients(lattice, true, (const float(*)[16])table, 2, places, at, corners);
        Floats x = floats_load(places[0].fractions + at), y = floats_load(places[1].fractions + at);
        Floats high = floats_max(x, y), low = floats_min(x, y), gap = high - low;
        Floats first = 0.75F - (high * gap + low * low), later = first + (high - 1);
        Floats middle = floats_blend((Ints)(x - y), ramp_of(2, corners[2], (Floats[AXIS_COUNT]){x, y - 1}),
                                     ramp_of(2, corners[1], (Floats[AXIS_COUNT]){x - 1, y}));
        tally_add(&tally, at,
                  die_away(first, ramp_of(2, corners[0], (Floats[AXIS_COUNT]){x, y})) +
                      die_away(later + gap, middle) +
                      die_away(later + low, ramp_of(2, corners[3], (Floats[AXIS_COUNT]){x - 1, y - 1})));
    }
}

enum { SPACE = 3 }; // the dimensions of a tetrahedron

// A tetrahedron has just four of its cell's eight corners, so holding them all would gain little. They lie on
// a walk across the cell that steps first along the axis with the greatest fraction, and last along that with
// the least. `far` has a mask for each axis: the lanes that have stepped along it after this many steps.
SIMD_INLINE Floats tetrahedron_corner(const Lattice *lattice, const Span spans[SPACE],
                                      const Floats first[SPACE], const Ints far[SPACE], int steps) {
    Uints keys = {0};
    Floats away[AXIS_COUNT];
    float unskew = (float)(steps * simplex_unskew(SPACE));
#pragma GCC unroll SPACE
    for (int axis = 0; axis < SPACE; axis++) {
        keys ^= (Uints)ints_select(far[axis], (Ints)spans[axis].keys[1], (Ints)spans[axis].keys[0]);
        away[axis] = first[axis] + floats_select(far[axis], floats_splat(unskew - 1), floats_splat(unskew));
    }
    Gradient gradient =
        gradient_parts(FLOAT_GRADIENTS_3D, SPACE, gradients_of(lattice, true, keys, (Uints){0}));
    return die_away(0.5F - (away[0] * away[0] + away[1] * away[1] + away[2] * away[2]),
                    ramp_of(SPACE, gradient, away));
}

SIMD_INLINE void tetrahedra(const Lattice *restrict lattice, const CellPlaces *restrict places, int count,
                            Tally tally) {
    for (int at = 0; at < count; at += SIMD_LANES) {
        Span spans[SPACE];
#pragma GCC unroll SPACE
        for (int axis = 0; axis < SPACE; axis++)
            spans[axis] = span_load(lattice, true, &places[axis], axis, at);
        Floats x = spans[0].away[0], y = spans[1].away[0], z = spans[2].away[0];
        Floats shift = (x + y + z) * (float)simplex_unskew(SPACE),
               first[SPACE] = {x - shift, y - shift, z - shift};
        Ints xy = x >= y, xz = x >= z, yz = y >= z, none = {0};
        Floats sum = tetrahedron_corner(lattice, spans, first, (Ints[]){none, none, none}, 0) +
                     tetrahedron_corner(lattice, spans, first, (Ints[]){xy & xz, ~xy & yz, ~(xz | yz)}, 1) +
                     tetrahedron_corner(lattice, spans, first, (Ints[]){xy | xz, ~xy | yz, ~(xz & yz)}, 2) +
                     tetrahedron_corner(lattice, spans, first, (Ints[]){~none, ~none, ~none}, 3);
        tally_add(&tally, at, sum * (float)simplex_gain(SPACE));
    }
}

static void simplex_batch(const NoiseSettings *settings, const Lattice *lattice,
                          const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    if (settings->dimensions == 2)
        triangles(lattice, places, count, tally);
    else
        tetrahedra(lattice, places, count, tally);
}

const KindKernels SIMD_NAME(simplex_kernels) = {simplex_at, simplex_batch};
