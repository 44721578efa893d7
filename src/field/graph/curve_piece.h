// One cubic piece of a curve, for a double or for a vector in which each lane has its own.
#pragma once

#include "base/math/real.h"

typedef struct {
    Real from, to, start, end; // its inputs and its outputs
    Real first_slope, last_slope, chord;
} CurvePiece;

// How far along the piece the input lies, which is the t of the functions below.
REAL_INLINE Real curve_piece_share(Real from, Real width, Real input) {
    return (real_max(from, input) - from) / width;
}

// What a piece's values need, and is the same for every input.
typedef struct {
    Real width, start, chord;
    Real first_bend, last_bend; // the slopes at its ends, less the chord's
    Real low, high;
} CurveCubic;

REAL_INLINE CurveCubic curve_piece_cubic(CurvePiece piece) {
    return (CurveCubic){piece.to - piece.from,
                        piece.start,
                        piece.chord,
                        piece.first_slope - piece.chord,
                        piece.last_slope - piece.chord,
                        real_min(piece.start, piece.end),
                        real_max(piece.start, piece.end)};
}

// For an input short of the piece's end.
REAL_INLINE Real curve_cubic_value(CurveCubic cubic, Real t) {
    Real bulge = t * (1 - t) * (cubic.first_bend * (1 - t) - cubic.last_bend * t);
    Real value = cubic.start + cubic.width * (cubic.chord * t + bulge);
    return real_min(cubic.high, real_max(cubic.low, value)); // rounding alone could overshoot
}

REAL_INLINE Real curve_piece_value(CurvePiece piece, Real input, Real t) {
    return real_select(WHERE(input >= piece.to), piece.end, curve_cubic_value(curve_piece_cubic(piece), t));
}

REAL_INLINE Real curve_piece_slope(CurvePiece piece, Real input, Real t) {
    Real slope = 6 * t * (1 - t) * piece.chord + piece.first_slope * (1 - t) * (1 - 3 * t) +
                 piece.last_slope * t * (3 * t - 2);
    return real_select(WHERE(input < piece.from) | WHERE(input > piece.to), real_splat(0), slope);
}
