// A curve on a row of doubles. Neighbours mostly lie on the same piece, so it is looked for only when a lane
// leaves it.
#include "field/evaluate/block/arithmetic.h"

#include <stddef.h>

#include "field/graph/curve_piece.h"

// A vector of one number from each lane's point.
SIMD_INLINE Real gather(const CurvePoint *const points[REAL_LANES], int next, size_t member) {
    double values[REAL_LANES];
#pragma GCC unroll 8
    for (int lane = 0; lane < REAL_LANES; lane++)
        values[lane] = *(const double *)((const char *)(points[lane] + next) + member);
    return real_load(values);
}

SIMD_INLINE CurvePiece pieces_for(const Curve *curve, const double *inputs) {
    enum {
        INPUT = offsetof(CurvePoint, input),
        OUTPUT = offsetof(CurvePoint, output),
        SLOPE = offsetof(CurvePoint, slope)
    };
    const CurvePoint *points[REAL_LANES];
#pragma GCC unroll 8
    for (int lane = 0; lane < REAL_LANES; lane++) points[lane] = curve_find(curve, inputs[lane]);
    return (CurvePiece){gather(points, 0, INPUT),
                        gather(points, 1, INPUT),
                        gather(points, 0, OUTPUT),
                        gather(points, 1, OUTPUT),
                        gather(points, 0, SLOPE),
                        gather(points, 1, SLOPE),
                        gather(points, 0, offsetof(CurvePoint, chord))};
}

SIMD_INLINE void fill(const Curve *curve, bool slope, const double *inputs, double *result, int count) {
    double first = curve->points[0].input, last = curve->points[curve->count - 1].input;
    for (int i = 0; i < count;) {
        CurvePiece pieces = pieces_for(curve, inputs + i);
        // The outer pieces also serve what lies beyond them.
        Real low = real_select(WHERE(pieces.from == first), real_splat(-INFINITY), pieces.from);
        Real high = real_select(WHERE(pieces.to == last), real_splat(INFINITY), pieces.to);
        for (Real input = doubles_load(inputs + i);;) {
            doubles_store(result + i,
                          slope ? curve_piece_slope(pieces, input) : curve_piece_value(pieces, input));
            if ((i += REAL_LANES) == count) break;
            input = doubles_load(inputs + i);
            if (mask_any(WHERE(input < low) | WHERE(input >= high))) break;
        }
    }
}

void SIMD_NAME(row_curve)(const Curve *curve, bool slope, const double *inputs, double *result, int count) {
    if (slope)
        fill(curve, true, inputs, result, count);
    else
        fill(curve, false, inputs, result, count);
}
