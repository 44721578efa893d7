// The angle of a point.
#pragma once

#include <float.h>

#include "base/math/pair.h"

// quarters * pi / 2 + angle, for 0, 1 or 2 quarters, where the sum is not near 0 unless the angle is.
REAL_INLINE Real add_quarters(Real quarters, Pair angle) {
    Pair most = exact_ordered_sum(quarters * HALF_PI.high, angle.high);
    return most.high + ((most.low + quarters * HALF_PI.low) + angle.low);
}

// atan(y / x) for 0 <= y <= x. With c the nearest eighth to the ratio t, atan t is atan c, from a table, plus
// atan((t - c) / (1 + t c)), whose argument is at most 1/16.
REAL_INLINE Pair small_atan(Real y, Real x) {
    Pair t = pair_divide(pair_of(y), pair_of(x));
    Real rounded = 8 * t.high + ROUNDER, c = (rounded - ROUNDER) / 8;
    Real head = real_head(t.high), tail = (t.high - head) + t.low;
    Pair rest = pair_divide(exact_sum(t.high - c, t.low), exact_ordered_sum(1 + head * c, tail * c));
    t = pair_select(WHERE(c > 0), rest, t);
    Real square = t.high * t.high;
    Pair step = pair_look_up(ATAN_STEPS, real_bits(rounded) & 15),
         most = exact_ordered_sum(step.high, t.high);
    Real later = square * (t.high * POLYNOMIAL(square, ATAN_TERMS) - t.low);
    return (Pair){most.high, (most.low + step.low + t.low) + later};
}

REAL_INLINE Real real_atan2(Real y, Real x) {
    Real zero = real_splat(0), one = real_splat(1);
    Mask is_nan = WHERE(x != x) | WHERE(y != y);
    Real up = real_select(is_nan, zero, real_abs(y)), across = real_select(WHERE(up == 0), one, real_abs(x));
    Mask is_far_up = WHERE(up > DBL_MAX), is_far_across = WHERE(across > DBL_MAX);
    up = real_select(is_far_up, one, real_select(is_far_across, zero, up));
    across = real_select(is_far_across, one, real_select(is_far_up, zero, across));
    Mask is_left = mask_of_lowest_bit(real_bits(x) >> 63), is_steep = WHERE(up > across);

    // Pairs need room at both ends of the range.
    Real larger = real_select(is_steep, up, across), smaller = real_select(is_steep, across, up);
    Real scale = real_select(WHERE(larger > 0x1p500), real_splat(0x1p-600),
                             real_select(WHERE(larger < 0x1p-500), real_splat(0x1p600), one));
    Pair angle = small_atan(smaller * scale, larger * scale);
    Real quarters = real_select(is_steep, one, real_select(is_left, real_splat(2), zero));
    Real size = add_quarters(quarters, pair_select(is_steep ^ is_left, pair_negate(angle), angle));
    Real ratio = smaller / larger;
    size = real_select(WHERE(quarters == 0) & WHERE(ratio < 0x1p-60), ratio, size);
    return real_select(is_nan, real_splat(NAN), real_flip(size, real_bits(y)));
}
