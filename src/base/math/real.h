// Real is a vector of doubles in a *_kernel.c file and one double elsewhere, so that each function of this
// folder is written once and gives the same bits in both. A Mask is what comparing Reals gives.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/math/constants.h"

#define REAL_INLINE static inline __attribute__((always_inline))

#ifdef SIMD_LANES
#include "base/simd.h"

enum { REAL_LANES = SIMD_LANES / 2 };
typedef Doubles Real;
typedef uint64_t Bits __attribute__((vector_size(sizeof(Real))));
// Two halves to a lane: without SSE4, GCC would take a mask of 64-bit lanes apart to combine it.
typedef Ints Mask;
#define WHERE(comparison) ((Mask)(comparison))
#define LANE(value, lane) (value)[lane]

REAL_INLINE Real real_splat(double value) { return doubles_splat(value); }
REAL_INLINE Real real_select(Mask mask, Real yes, Real no) {
    return (Real)floats_select(mask, (Floats)yes, (Floats)no);
}
REAL_INLINE Mask mask_of_lowest_bit(Bits bits) { return (Mask)(0 - (bits & 1)); }
REAL_INLINE bool mask_any(Mask mask) { return mask_bits(mask) != 0; }
REAL_INLINE bool mask_all(Mask mask) { return mask_bits(mask) == (1U << SIMD_LANES) - 1; }
#else
enum { REAL_LANES = 1 };
typedef double Real;
typedef uint64_t Bits;
typedef int Mask;
#define WHERE(comparison) ((Mask)(comparison))
#define LANE(value, lane) (value)

REAL_INLINE Real real_splat(double value) { return value; }
REAL_INLINE Real real_select(Mask mask, Real yes, Real no) { return mask ? yes : no; }
REAL_INLINE Mask mask_of_lowest_bit(Bits bits) { return (Mask)(bits & 1); }
REAL_INLINE bool mask_any(Mask mask) { return mask; }
REAL_INLINE bool mask_all(Mask mask) { return mask; }
#endif

static const uint64_t SIGN_BIT = UINT64_C(1) << 63;

// Adding this rounds a number below 2^51 to a whole one, whose low bits are then the low bits of the sum.
static const double ROUNDER = 0x1.8p52;

typedef union {
    Real real;
    Bits bits;
} RealBits;

REAL_INLINE Real real_load(const double *from) {
    Real x;
    memcpy(&x, from, sizeof x);
    return x;
}

REAL_INLINE Bits real_bits(Real x) { return (RealBits){.real = x}.bits; }
REAL_INLINE Real real_from_bits(Bits bits) { return (RealBits){.bits = bits}.real; }
REAL_INLINE Real real_abs(Real x) { return real_from_bits(real_bits(x) & ~SIGN_BIT); }
REAL_INLINE Real real_round(Real x) { return (x + ROUNDER) - ROUNDER; }

// Negates x where the top bit of `sign` is set.
REAL_INLINE Real real_flip(Real x, Bits sign) { return real_from_bits(real_bits(x) ^ (sign & SIGN_BIT)); }

// Both give b when either is NaN.
#ifdef SIMD_X86
REAL_INLINE Real real_min(Real a, Real b) { return SIMD_X86(min_pd)(a, b); }
REAL_INLINE Real real_max(Real a, Real b) { return SIMD_X86(max_pd)(a, b); }
#else
REAL_INLINE Real real_min(Real a, Real b) { return real_select(WHERE(a < b), a, b); }
REAL_INLINE Real real_max(Real a, Real b) { return real_select(WHERE(a > b), a, b); }
#endif

// A NaN stays.
REAL_INLINE Real real_clamp(Real x, double limit) {
    x = real_select(WHERE(x > limit), real_splat(limit), x);
    return real_select(WHERE(x < -limit), real_splat(-limit), x);
}

REAL_INLINE Real real_sqrt(Real x) {
    for (int lane = 0; lane < REAL_LANES; lane++) LANE(x, lane) = sqrt(LANE(x, lane));
    return x;
}

// Horner's rule in x^2, on the terms two at a time, which halves the wait for one step after another.
REAL_INLINE Real real_polynomial(Real x, const double *terms, int count) {
    int last = (count - 1) & ~1;
    Real square = x * x, sum = count % 2 ? real_splat(terms[last]) : terms[last] + terms[last + 1] * x;
#pragma GCC unroll 4
    for (int i = last - 2; i >= 0; i -= 2) sum = (terms[i] + terms[i + 1] * x) + sum * square;
    return sum;
}

#define POLYNOMIAL(x, terms) real_polynomial(x, terms, sizeof(terms) / sizeof *(terms))
