// The hyperbolic tangent.
#pragma once

#include "base/math/exponential.h"

// Taylor's series: tanh x = x + x^3 P(x^2) for |x| < 1/8, to 64 bits.
static const double TANH_TERMS[] = {
    -1.0 / 3,         2.0 / 15,          -17.0 / 315,           62.0 / 2835,
    -1382.0 / 155925, 21844.0 / 6081075, -929569.0 / 638512875, 6404582.0 / 10854718875.0,
};

// Away from 0 it is m / (m + 2), where m = exp(2 x) - 1 is kept as a pair. From 20 on, that rounds to 1.
REAL_INLINE Real real_tanh(Real x) {
    Real size = real_clamp(real_abs(x), 20), square = size * size;
    Bits steps;
    Pair power = exp_unscaled(2 * size, real_splat(0), &steps);
    Real scale = add_to_exponent(real_splat(1), steps >> 5);
    Pair m = pair_add(exact_ordered_sum(power.high * scale, real_splat(-1)), pair_of(power.low * scale));
    Pair ratio = pair_divide(m, pair_add(m, pair_of(real_splat(2))));
    Real near_zero = size + size * square * POLYNOMIAL(square, TANH_TERMS);
    return real_flip(real_select(WHERE(size < 0.125), near_zero, pair_total(ratio)), real_bits(x));
}
