// Numbers of about twice a double's precision, each the sum of a double and a far smaller one (Dekker, 1971).
#pragma once

#include "base/math/real.h"

typedef struct {
    Real high, low;
} Pair;

REAL_INLINE Pair pair_of(Real x) { return (Pair){x, real_splat(0)}; }
REAL_INLINE Pair pair_splat(Constant c) { return (Pair){real_splat(c.high), real_splat(c.low)}; }
REAL_INLINE Real pair_total(Pair a) { return a.high + a.low; }
REAL_INLINE Pair pair_negate(Pair a) { return (Pair){-a.high, -a.low}; }

REAL_INLINE Pair pair_select(Mask mask, Pair yes, Pair no) {
    return (Pair){real_select(mask, yes.high, no.high), real_select(mask, yes.low, no.low)};
}

REAL_INLINE Pair pair_look_up(const Constant *table, Bits index) {
    double highs[REAL_LANES], lows[REAL_LANES];
    for (int lane = 0; lane < REAL_LANES; lane++) {
        highs[lane] = table[LANE(index, lane)].high;
        lows[lane] = table[LANE(index, lane)].low;
    }
    return (Pair){real_load(highs), real_load(lows)};
}

// The first 26 bits of x, which must be below 2^996. The product of two such heads is exact.
REAL_INLINE Real real_head(Real x) {
    Real scaled = x * (0x1p27 + 1);
    return scaled - (scaled - x);
}

// `larger` may also be 0.
REAL_INLINE Pair exact_ordered_sum(Real larger, Real smaller) {
    Real sum = larger + smaller;
    return (Pair){sum, (larger - sum) + smaller};
}

REAL_INLINE Pair exact_sum(Real a, Real b) {
    Real sum = a + b, from_b = sum - a;
    return (Pair){sum, (a - (sum - from_b)) + (b - from_b)};
}

REAL_INLINE Pair exact_product(Real a, Real b) {
    Real a_head = real_head(a), a_tail = a - a_head, b_head = real_head(b), b_tail = b - b_head;
    Real product = a * b;
    return (Pair){product,
                  (((a_head * b_head - product) + a_head * b_tail) + a_tail * b_head) + a_tail * b_tail};
}

REAL_INLINE Pair pair_add(Pair a, Pair b) {
    Pair sum = exact_sum(a.high, b.high);
    return exact_ordered_sum(sum.high, sum.low + (a.low + b.low));
}

REAL_INLINE Pair pair_multiply(Pair a, Pair b) {
    Pair product = exact_product(a.high, b.high);
    return (Pair){product.high, product.low + (a.high * b.low + a.low * b.high)};
}

REAL_INLINE Pair pair_divide(Pair a, Pair b) {
    Real quotient = a.high / b.high;
    Pair back = exact_product(quotient, b.high);
    return (Pair){quotient, (((a.high - back.high) - back.low) + (a.low - quotient * b.low)) / b.high};
}
