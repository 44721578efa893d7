// One octave of simplex noise at any places, which are on the skewed lattice.
#include "noise/octave.h"

SIMD_INLINE Floats die_away(Floats falloff, Floats ramp) {
    falloff = floats_max(falloff, (Floats){0});
    falloff *= falloff;
    return falloff * falloff * ramp;
}

// Works on the skewed fractions alone. In them a squared distance is 2/3 (x^2 - xy + y^2), so the falloffs,
// taken 3/2 times over, differ from corner to corner by a few additions. The gradients take up the skew and
// the factors.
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
        Floats middle = floats_blend((Ints)(x - y), ramp_of(2, corners[2], (Floats[3]){x, y - 1}),
                                     ramp_of(2, corners[1], (Floats[3]){x - 1, y}));
        tally_add(&tally, at,
                  die_away(first, ramp_of(2, corners[0], (Floats[3]){x, y})) + die_away(later + gap, middle) +
                      die_away(later + low, ramp_of(2, corners[3], (Floats[3]){x - 1, y - 1})));
    }
}

// A tetrahedron has just four of its cell's eight corners, so holding them all would gain little.
SIMD_INLINE Floats tetrahedron_corner(const Lattice *lattice, const Span spans[3], const Floats first[3],
                                      const Ints far[3], int steps) {
    Uints keys = {0};
    Floats away[3];
    float unskew = (float)(steps * simplex_unskew(3));
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        keys ^= (Uints)ints_select(far[axis], (Ints)spans[axis].keys[1], (Ints)spans[axis].keys[0]);
        away[axis] = first[axis] + floats_select(far[axis], floats_splat(unskew - 1), floats_splat(unskew));
    }
    Gradient gradient = gradient_parts(FLOAT_GRADIENTS_3D, 3, gradients_of(lattice, true, keys, (Uints){0}));
    return die_away(0.5F - (away[0] * away[0] + away[1] * away[1] + away[2] * away[2]),
                    ramp_of(3, gradient, away));
}

SIMD_INLINE void tetrahedra(const Lattice *restrict lattice, const CellPlaces *restrict places, int count,
                            Tally tally) {
    for (int at = 0; at < count; at += SIMD_LANES) {
        Span spans[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) spans[axis] = span_load(lattice, true, &places[axis], axis, at);
        Floats x = spans[0].away[0], y = spans[1].away[0], z = spans[2].away[0];
        Floats shift = (x + y + z) * (float)simplex_unskew(3), first[3] = {x - shift, y - shift, z - shift};
        Ints xy = x >= y, xz = x >= z, yz = y >= z, none = {0};
        Floats sum = tetrahedron_corner(lattice, spans, first, (Ints[]){none, none, none}, 0) +
                     tetrahedron_corner(lattice, spans, first, (Ints[]){xy & xz, ~xy & yz, ~(xz | yz)}, 1) +
                     tetrahedron_corner(lattice, spans, first, (Ints[]){xy | xz, ~xy | yz, ~(xz & yz)}, 2) +
                     tetrahedron_corner(lattice, spans, first, (Ints[]){~none, ~none, ~none}, 3);
        tally_add(&tally, at, sum * (float)simplex_gain(3));
    }
}

void SIMD_NAME(simplex_points)(const NoiseSettings *settings, const Lattice *lattice,
                               const CellPlaces places[3], int count, Tally tally) {
    if (settings->dimensions == 2)
        triangles(lattice, places, count, tally);
    else
        tetrahedra(lattice, places, count, tally);
}
