// One octave of simplex noise at any places, which are on the skewed lattice.
#include "noise/lanes.h"

// A corner of the simplex along one axis: its key, and the way from it to the sample.
typedef struct {
    Uints keys;
    Floats away;
} Side;

// `away` is from the cell's first corner, unskewed; `far` marks the lanes whose corner is a step along this
// axis.
SIMD_INLINE Side side_of(Span span, Floats away, Ints far, float unskew) {
    return (Side){(Uints)ints_select(far, (Ints)span.keys[1], (Ints)span.keys[0]),
                  away + floats_select(far, floats_splat(unskew - 1), floats_splat(unskew))};
}

SIMD_INLINE Floats die_away(Floats ramp, Floats square_distance) {
    Floats falloff = floats_max(0.5F - square_distance, (Floats){0});
    falloff *= falloff;
    return falloff * falloff * ramp;
}

SIMD_INLINE Floats corner_2d(const Lattice *lattice, Side x, Side y) {
    return die_away(ramps_2d(gradients_of(lattice, true, x.keys, y.keys), x.away, y.away),
                    x.away * x.away + y.away * y.away);
}

SIMD_INLINE Floats corner_3d(const Lattice *lattice, Side x, Side y, Side z) {
    return die_away(ramps_3d(gradients_of(lattice, true, x.keys ^ y.keys, z.keys), x.away, y.away, z.away),
                    x.away * x.away + y.away * y.away + z.away * z.away);
}

SIMD_INLINE Floats triangle(const Lattice *lattice, Span x, Span y) {
    float unskew = (float)simplex_unskew(2), last = 2 * unskew - 1;
    Floats shift = (x.away[0] + y.away[0]) * unskew, dx = x.away[0] - shift, dy = y.away[0] - shift;
    Ints x_first = x.away[0] >= y.away[0];
    return corner_2d(lattice, (Side){x.keys[0], dx}, (Side){y.keys[0], dy}) +
           corner_2d(lattice, side_of(x, dx, x_first, unskew), side_of(y, dy, ~x_first, unskew)) +
           corner_2d(lattice, (Side){x.keys[1], dx + last}, (Side){y.keys[1], dy + last});
}

SIMD_INLINE Floats tetrahedron(const Lattice *lattice, Span x, Span y, Span z) {
    float once = (float)simplex_unskew(3), twice = 2 * once;
    Floats shift = (x.away[0] + y.away[0] + z.away[0]) * once;
    Floats dx = x.away[0] - shift, dy = y.away[0] - shift, dz = z.away[0] - shift;
    Ints xy = x.away[0] >= y.away[0], xz = x.away[0] >= z.away[0], yz = y.away[0] >= z.away[0];
    return corner_3d(lattice, (Side){x.keys[0], dx}, (Side){y.keys[0], dy}, (Side){z.keys[0], dz}) +
           corner_3d(lattice, side_of(x, dx, xy & xz, once), side_of(y, dy, ~xy & yz, once),
                     side_of(z, dz, ~(xz | yz), once)) +
           corner_3d(lattice, side_of(x, dx, xy | xz, twice), side_of(y, dy, ~xy | yz, twice),
                     side_of(z, dz, ~(xz & yz), twice)) +
           corner_3d(lattice, (Side){x.keys[1], dx - 0.5F}, (Side){y.keys[1], dy - 0.5F},
                     (Side){z.keys[1], dz - 0.5F});
}

SIMD_INLINE void simplex(const Lattice *restrict lattice, int dimensions, const CellPlaces *restrict places,
                         int count, Tally tally) {
    for (int at = 0; at < count; at += SIMD_LANES) {
        Span x = span_load(lattice, true, places, 0, at), y = span_load(lattice, true, places, 1, at);
        Floats sum = dimensions == 2 ? triangle(lattice, x, y)
                                     : tetrahedron(lattice, x, y, span_load(lattice, true, places, 2, at));
        tally_add(&tally, at, sum * (float)simplex_gain(dimensions));
    }
}

void SIMD_NAME(simplex_points)(const NoiseSettings *settings, const Lattice *lattice,
                               const CellPlaces places[3], int count, Tally tally) {
    if (settings->dimensions == 2)
        simplex(lattice, 2, places, count, tally);
    else
        simplex(lattice, 3, places, count, tally);
}
