// A curve on a row of doubles. If it has few pieces, each of their numbers fits in a vector, from which every
// lane picks its own. Otherwise, since neighbours mostly lie on the same piece, that is looked for only when
// a lane leaves it.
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

SIMD_INLINE CurvePiece pieces_from(const CurvePoint *const points[REAL_LANES]) {
    enum {
        INPUT = offsetof(CurvePoint, input),
        OUTPUT = offsetof(CurvePoint, output),
        SLOPE = offsetof(CurvePoint, slope)
    };
    return (CurvePiece){gather(points, 0, INPUT),
                        gather(points, 1, INPUT),
                        gather(points, 0, OUTPUT),
                        gather(points, 1, OUTPUT),
                        gather(points, 0, SLOPE),
                        gather(points, 1, SLOPE),
                        gather(points, 0, offsetof(CurvePoint, chord))};
}

SIMD_INLINE CurvePiece pieces_for(const Curve *curve, const double *inputs) {
    const CurvePoint *points[REAL_LANES];
#pragma GCC unroll 8
    for (int lane = 0; lane < REAL_LANES; lane++) points[lane] = curve->points;
    for (int pieces = curve->count - 1; pieces > 1; pieces -= pieces / 2)
#pragma GCC unroll 8
        for (int lane = 0; lane < REAL_LANES; lane++)
            points[lane] = curve_halve(points[lane], pieces, inputs[lane]);
    return pieces_from(points);
}

SIMD_INLINE void fill_from_many(const Curve *curve, bool slope, const double *inputs, double *result,
                                int count) {
    double first = curve->points[0].input, last = curve->points[curve->count - 1].input;
    for (int i = 0; i < count;) {
        CurvePiece pieces = pieces_for(curve, inputs + i);
        // The outer pieces also serve what lies beyond them.
        Real low = real_select(WHERE(pieces.from == first), real_splat(-INFINITY), pieces.from);
        Real high = real_select(WHERE(pieces.to == last), real_splat(INFINITY), pieces.to);
        for (Real input = doubles_load(inputs + i);;) {
            Real t = curve_piece_share(pieces.from, pieces.to - pieces.from, input);
            doubles_store(result + i,
                          slope ? curve_piece_slope(pieces, input, t) : curve_piece_value(pieces, input, t));
            if ((i += REAL_LANES) == count) break;
            input = doubles_load(inputs + i);
            if (mask_any(WHERE(input < low) | WHERE(input >= high))) break;
        }
    }
}

// `places` holds the numbers of the two 32-bit halves that each lane wants.
SIMD_INLINE Real pick(Real table, Ints places) {
#if SIMD_LANES == 16
    return (Real)_mm512_permutexvar_epi32((__m512i)places, (__m512i)table);
#elif SIMD_LANES == 8
    return (Real)_mm256_permutevar8x32_epi32((__m256i)table, (__m256i)places);
#else
    return real_select(places > 1, real_splat(table[1]), real_splat(table[0]));
#endif
}

SIMD_INLINE Ints places_of(Real input, const CurvePoint *points, int pieces) {
    Ints places = ints_lane_numbers() & 1;
#pragma GCC unroll 8
    for (int piece = 1; piece < REAL_LANES; piece++) {
        if (piece >= pieces) break;
#if SIMD_LANES == 16
        __mmask8 is_past = _mm512_cmp_pd_mask(input, real_splat(points[piece].input), _CMP_GE_OQ);
        places = (Ints)_mm512_mask_add_epi64((__m512i)places, is_past, (__m512i)places, _mm512_set1_epi32(2));
#else
        places += WHERE(input >= points[piece].input) & 2;
#endif
    }
    return places;
}

SIMD_INLINE CurvePiece pick_piece(const CurvePiece *all, Ints at) {
    return (CurvePiece){pick(all->from, at), pick(all->to, at),          pick(all->start, at),
                        pick(all->end, at),  pick(all->first_slope, at), pick(all->last_slope, at),
                        pick(all->chord, at)};
}

SIMD_INLINE CurveCubic pick_cubic(const CurveCubic *all, Ints at, Real width) {
    return (CurveCubic){width,
                        pick(all->start, at),
                        pick(all->chord, at),
                        pick(all->first_bend, at),
                        pick(all->last_bend, at),
                        pick(all->low, at),
                        pick(all->high, at)};
}

SIMD_INLINE Real or_past_end(Real value, Real input, Real last_input, Real last_output) {
#if SIMD_LANES == 16
    return _mm512_mask_mov_pd(value, _mm512_cmp_pd_mask(input, last_input, _CMP_GE_OQ), last_output);
#else
    return real_select(WHERE(input >= last_input), last_output, value);
#endif
}

SIMD_INLINE void fill_from_few(const Curve *curve, bool slope, const double *inputs, double *restrict result,
                               int count) {
    int pieces = curve->count - 1;
    const CurvePoint *points[REAL_LANES];
#pragma GCC unroll 8
    for (int lane = 0; lane < REAL_LANES; lane++) points[lane] = &curve->points[lane < pieces ? lane : 0];
    CurvePiece all = pieces_from(points);
    CurveCubic cubics = curve_piece_cubic(all);
    Real last_input = real_splat(curve->points[pieces].input),
         last_output = real_splat(curve->points[pieces].output);
    // The division is slow to give its answer, so it is started a few vectors before the rest.
    enum { AHEAD = 4 };
    Ints places[AHEAD] = {0};
    Real widths[AHEAD] = {0}, shares[AHEAD] = {0};
    for (int vector = 0; vector < count / REAL_LANES + AHEAD; vector++) {
        int turn = vector & (AHEAD - 1), behind = (vector - AHEAD) * REAL_LANES;
        if (behind >= 0) {
            Ints at = places[turn];
            Real input = doubles_load(inputs + behind), t = shares[turn];
            doubles_store(result + behind,
                          slope ? curve_piece_slope(pick_piece(&all, at), input, t)
                                : or_past_end(curve_cubic_value(pick_cubic(&cubics, at, widths[turn]), t),
                                              input, last_input, last_output));
        }
        if (vector * REAL_LANES >= count) continue;
        Real input = doubles_load(inputs + vector * REAL_LANES);
        Ints at = places[turn] = places_of(input, curve->points, pieces);
        widths[turn] = pick(cubics.width, at);
        shares[turn] = curve_piece_share(pick(all.from, at), widths[turn], input);
    }
}

void SIMD_NAME(row_curve)(const Curve *curve, bool slope, const double *inputs, double *result, int count) {
    if (curve->count - 1 > REAL_LANES)
        fill_from_many(curve, slope, inputs, result, count);
    else if (slope) // so that each gets a loop, and the registers, to itself
        fill_from_few(curve, true, inputs, result, count);
    else
        fill_from_few(curve, false, inputs, result, count);
}
