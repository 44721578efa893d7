// One cubic piece of a curve, for a double or for a vector in which each lane has its own.
#pragma once

#include "base/math/real.h"

typedef struct {
    Real from, to, start, end; // its inputs and its outputs
    Real first_slope, last_slope, chord;
} CurvePiece;

// How far along the piece the input lies, which is the t of the other two.
REAL_INLINE Real curve_piece_share(Real from, Real to, Real input) {
    return (real_max(from, input) - from) / (to - from);
}

REAL_INLINE Real curve_piece_value(CurvePiece piece, Real input, Real t) {
    Real width = piece.to - piece.from;
    Real bulge =
        t * (1 - t) * ((piece.first_slope - piece.chord) * (1 - t) - (piece.last_slope - piece.chord) * t);
    Real value = piece.start + width * (piece.chord * t + bulge);
    // Rounding alone could overshoot.
    value = real_min(real_max(piece.start, piece.end), real_max(real_min(piece.start, piece.end), value));
    return real_select(WHERE(input >= piece.to), piece.end, value);
}

REAL_INLINE Real curve_piece_slope(CurvePiece piece, Real input, Real t) {
    Real slope = 6 * t * (1 - t) * piece.chord + piece.first_slope * (1 - t) * (1 - 3 * t) +
                 piece.last_slope * t * (3 * t - 2);
    return real_select(WHERE(input < piece.from) | WHERE(input > piece.to), real_splat(0), slope);
}
