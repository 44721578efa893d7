// The exponential, the logarithm and powers.
#pragma once

#include <float.h>

#include "base/math/pair.h"

// exp(x + tail) is 2^(n / 32) exp(r), with n whole and r small. Gives that without its whole powers of two,
// as two parts whose sum is between about 1 and 2, and n in the low bits of `steps`. The tail is at most
// 2^-14 in size.
REAL_INLINE Pair exp_unscaled(Real x, Real tail, Bits *steps) {
    Real rounded = x * EXP_STEPS_PER_UNIT + ROUNDER, n = rounded - ROUNDER;
    Real r = (x - n * EXP_STEP.high) - (n * EXP_STEP.low - tail);
    *steps = real_bits(rounded);
    Pair power = pair_look_up(EXP_STEPS, *steps & 31);
    return (Pair){power.high, power.low + power.high * (r + r * r * POLYNOMIAL(r, EXP_TERMS))};
}

// x times 2^exponent, where both x and the product are normal. Only the low 12 bits of the exponent count.
REAL_INLINE Real add_to_exponent(Real x, Bits exponent) {
    return real_from_bits(real_bits(x) + (exponent << 52));
}

REAL_INLINE Real exp_of_sum(Real x, Real tail) {
    Bits steps;
    if (__builtin_expect(mask_all(WHERE(real_abs(x) < 700)), true)) {
        Real unscaled = pair_total(exp_unscaled(x, tail, &steps));
        return add_to_exponent(unscaled, steps >> 5);
    }
    // Half of the exponent is left to a multiplication, which overflows or underflows as it should. Where
    // the result is 0, that is not left to the processor, since some are very slow to underflow.
    Mask is_in_range = WHERE(real_abs(x) < 746);
    Real unscaled = pair_total(exp_unscaled(x, tail, &steps));
    Real first = real_select(is_in_range, add_to_exponent(unscaled, steps >> 6), real_splat(0));
    Real result = first * add_to_exponent(real_splat(1), (steps >> 5) - (steps >> 6));
    return real_select(is_in_range, result, real_select(WHERE(x < 0), real_splat(0), x + INFINITY));
}

REAL_INLINE Real real_exp(Real x) { return exp_of_sum(x, real_splat(0)); }

typedef struct {
    Real exponent, mantissa; // which is from sqrt(1/2) to sqrt(2), whatever it was taken from
} Parts;

REAL_INLINE Mask is_positive_normal(Real x) { return WHERE(x >= DBL_MIN) & WHERE(x <= DBL_MAX); }

// Adding the gap between the bits of sqrt(1/2) and those of 1 carries into the exponent at sqrt(2).
REAL_INLINE Parts parts_of_normal(Real x) {
    const uint64_t one = 0x3ff0000000000000, root_half = 0x3fe6a09e667f3bcd, fraction = 0xfffffffffffff;
    Bits moved = real_bits(x) + (one - root_half);
    Real biased = real_from_bits(moved >> 52 | real_bits(real_splat(0x1p52)));
    return (Parts){biased - (0x1p52 + 1023), real_from_bits((moved & fraction) + root_half)};
}

REAL_INLINE Parts parts_of_positive(Real x) {
    Mask is_subnormal = WHERE(x > 0) & WHERE(x < DBL_MIN);
    if (__builtin_expect(!mask_any(is_subnormal), true)) return parts_of_normal(x);
    Parts parts = parts_of_normal(real_select(is_subnormal, x * 0x1p54, x));
    parts.exponent -= real_select(is_subnormal, real_splat(54), real_splat(0));
    return parts;
}

// log(1 + f) is 2 atanh(s) with s = f / (2 + f). Its first term, 2 s, is written f - f^2 / 2 + s f^2 / 2, so
// that the rounding of s touches only a small part of the result.
REAL_INLINE Real log_of_parts(Parts x) {
    Real f = x.mantissa - 1, s = f / (2 + f), square = s * s, half = 0.5 * f * f;
    Real small = s * (half + square * POLYNOMIAL(square, LOG_TERMS)) + x.exponent * LN2.low;
    return x.exponent * LN2.high + (f - (half - small));
}

REAL_INLINE Real real_log(Real x) {
    if (__builtin_expect(mask_all(is_positive_normal(x)), true)) return log_of_parts(parts_of_normal(x));
    Real result =
        real_select(WHERE(x > 0), x, real_select(WHERE(x == 0), real_splat(-INFINITY), real_splat(NAN)));
    Mask has_parts = WHERE(x > 0) & WHERE(x <= DBL_MAX);
    return mask_any(has_parts) ? real_select(has_parts, log_of_parts(parts_of_positive(x)), result) : result;
}

// The logarithm to about 66 bits, since a power multiplies its error by up to 745. With c the nearest 32nd to
// the mantissa m, log m is log c, from a table, plus 2 atanh(u / 2), where u is m - c over their mean.
REAL_INLINE Pair precise_log(Parts x) {
    Real rounded = x.mantissa + ROUNDER / 32, c = rounded - ROUNDER / 32;
    Pair step = pair_look_up(LOG_STEPS, (real_bits(rounded) & 63) - 23);
    Real f = x.mantissa - c, mean = c + 0.5 * f, u = f / mean, square = u * u;
    Real mean_head = real_head(mean), mean_tail = (c - mean_head) + 0.5 * f;
    Real u_head = real_head(u), u_tail = ((f - u_head * mean_head) - u_head * mean_tail) / mean;
    Pair most = exact_ordered_sum(x.exponent * LN2.high + step.high, u_head);
    Real small = (most.low + (x.exponent * LN2.low + step.low)) + u_tail;
    return exact_ordered_sum(most.high, small + u * square * POLYNOMIAL(square, LOG_STEP_TERMS));
}

REAL_INLINE Real power_of_parts(Parts x, Real y) {
    Pair logarithm = precise_log(x);
    Real head = real_head(logarithm.high), tail = (logarithm.high - head) + logarithm.low,
         y_head = real_head(y);
    return exp_of_sum(y_head * head, (y - y_head) * head + y * tail);
}

REAL_INLINE Real nearest_whole(Real size) {
    return real_select(WHERE(size < 0x1p52), (size + 0x1p52) - 0x1p52, size);
}

// Mends `result`, the power of a finite |x| above 0, for the special cases of C99's Annex F.
REAL_INLINE Real special_power(Real x, Real y, Real result) {
    Real zero = real_splat(0), infinity = real_splat(INFINITY), y_size = real_abs(y);
    result = real_select(WHERE(x == 0), real_select(WHERE(y < 0), infinity, zero), result);
    result = real_select(WHERE(real_abs(x) > DBL_MAX), real_select(WHERE(y < 0), zero, infinity), result);
    Mask is_odd = WHERE(real_abs(y_size - 2 * nearest_whole(0.5 * y_size)) == 1);
    result = real_select(is_odd, real_flip(result, real_bits(x)), result);
    Mask is_complex = WHERE(x < 0) & WHERE(x >= -DBL_MAX) & WHERE(nearest_whole(y_size) != y_size);
    result = real_select(is_complex | WHERE(x != x) | WHERE(y != y), real_splat(NAN), result);
    return real_select(WHERE(x == 1) | WHERE(y == 0), real_splat(1), result);
}

// Squares and square roots are those of plain arithmetic, which rounds them correctly.
REAL_INLINE Real real_pow(Real x, Real y) {
    const double huge = 0x1p70; // every power beyond is 0, 1 or infinite
    Mask is_square = WHERE(y == 2), is_root = WHERE(y == 0.5) & WHERE(x > 0);
    if (mask_all(is_square)) return x * x;
    if (mask_all(is_root)) return real_sqrt(x);
    Real result;
    if (mask_all(is_positive_normal(x) & WHERE(real_abs(y) < huge)))
        result = power_of_parts(parts_of_normal(x), y);
    else
        result = special_power(x, y, power_of_parts(parts_of_positive(real_abs(x)), real_clamp(y, huge)));
    if (!mask_any(is_square | is_root)) return result;
    return real_select(is_square, x * x, real_select(is_root, real_sqrt(real_abs(x)), result));
}
