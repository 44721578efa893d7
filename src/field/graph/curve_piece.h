// One cubic piece of a curve, for a double or for a vector in which each lane has its own.
#pragma once

#include "base/math/real.h"

typedef struct {
    Real from, to, start, end; // its inputs and its outputs
    Real first_slope, last_slope, chord;
} CurvePiece;

REAL_INLINE Real curve_piece_value(CurvePiece piece, Real input) {
    Real width = piece.to - piece.from, t = (input - piece.from) / width;
    Real bulge =
        t * (1 - t) * ((piece.first_slope - piece.chord) * (1 - t) - (piece.last_slope - piece.chord) * t);
    Real value = piece.start + width * (piece.chord * t + bulge);
    // Rounding alone could overshoot.
    Mask rises = WHERE(piece.start < piece.end);
    Real low = real_select(rises, piece.start, piece.end), high = real_select(rises, piece.end, piece.start);
    value = real_select(WHERE(value <= low), low, real_select(WHERE(value >= high), high, value));
    return real_select(WHERE(input <= piece.from), piece.start,
                       real_select(WHERE(input >= piece.to), piece.end, value));
}

REAL_INLINE Real curve_piece_slope(CurvePiece piece, Real input) {
    Real t = (input - piece.from) / (piece.to - piece.from);
    Real slope = 6 * t * (1 - t) * piece.chord + piece.first_slope * (1 - t) * (1 - 3 * t) +
                 piece.last_slope * t * (3 * t - 2);
    return real_select(WHERE(input < piece.from) | WHERE(input > piece.to), real_splat(0), slope);
}
