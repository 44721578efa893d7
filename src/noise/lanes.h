// What the noise kernels share: lattice.h and fade.h for a vector of samples. Private to src/noise.
#pragma once

#include "base/simd.h"
#include "noise/kernels.h"
#include "noise/table.h"

SIMD_INLINE Floats ridge_of(Floats value, float per_bound) {
    Floats ridge = 1 - floats_abs(value) * per_bound;
    return ridge * ridge;
}

// The slope of the folded value. In a crease, it is the slope just past it.
SIMD_INLINE Floats folded_slope(Fold fold, float per_bound, Floats value, Floats slope) {
    slope = (Floats)((Ints)slope ^ (ints_select(value == 0, (Ints)slope, (Ints)value) & INT32_MIN));
    return fold == FOLD_RIDGE ? slope * ((floats_abs(value) * per_bound - 1) * (2 * per_bound)) : slope;
}

// Every fade is 1/2 + s (a + b s^2 + c s^4) with s = t - 1/2, which in floats is also the most exact form.
typedef struct {
    float a, b, c, half;
} FadeTerms;

static inline FadeTerms fade_terms(Fade fade) {
    if (fade == FADE_QUINTIC) return (FadeTerms){1.875F, -5, 6, 0.5F};
    return fade == FADE_SMOOTHSTEP ? (FadeTerms){1.5F, -2, 0, 0.5F} : (FadeTerms){1, 0, 0, 0.5F};
}

SIMD_INLINE Floats fades(FadeTerms terms, Floats t) {
    Floats s = t - terms.half, square = s * s;
    return 0.5F + s * (terms.a + square * (terms.b + square * terms.c));
}

SIMD_INLINE Floats fade_slopes(FadeTerms terms, Floats t) {
    Floats s = t - terms.half, square = s * s;
    return terms.a + square * (3 * terms.b + square * (5 * terms.c));
}

SIMD_INLINE Floats mixes(Floats a, Floats b, Floats t) { return a + (b - a) * t; }

SIMD_INLINE Uints cells_load(const CellPlaces *places, int at) {
    return (Uints)ints_load(places->cells + at);
}

SIMD_INLINE Uints cells_next(Uints cells, uint32_t period) {
    return (cells + 1) & ~(Uints)(cells + 1 == period);
}

SIMD_INLINE Uints scramble(const Lattice *lattice, int axis, Uints bits) {
    return (bits ^ bits >> 15 ^ lattice->salts[axis]) * LATTICE_SPREADS[axis];
}

// `hashed` repeats the lattice's own flag, as a constant.
SIMD_INLINE Uints keys_of(const Lattice *lattice, bool hashed, int axis, Uints cells) {
    if (hashed) return scramble(lattice, axis, cells * LATTICE_STEPS[axis] + lattice->starts[axis]);
    return axis == 0 ? table_entries(lattice, cells, 0) : cells;
}

// A vector of samples along one axis: the keys of the lattice lines on each side, and the way from each.
typedef struct {
    Uints keys[2];
    Floats away[2];
} Span;

SIMD_INLINE Span span_load(const Lattice *lattice, bool hashed, const CellPlaces *places, int axis, int at) {
    Uints cells = cells_load(places, at);
    Floats fractions = floats_load(places->fractions + at);
    Span span = {{keys_of(lattice, hashed, axis, cells)}, {fractions, fractions - 1}};
    if (hashed && !places->period) // shares the multiply with the near side
        span.keys[1] = scramble(lattice, axis,
                                cells * LATTICE_STEPS[axis] + lattice->starts[axis] + LATTICE_STEPS[axis]);
    else
        span.keys[1] = keys_of(lattice, hashed, axis, cells_next(cells, places->period));
    return span;
}

// Beyond two dimensions, the keys of all the axes but the last are joined, in order, into one.
SIMD_INLINE Uints keys_join(const Lattice *lattice, bool hashed, Uints x, Uints y) {
    return hashed ? x ^ y : table_entries(lattice, x + y, 0);
}

// The gradients' numbers, in the low 4 bits.
SIMD_INLINE Uints gradients_of(const Lattice *lattice, bool hashed, Uints keys, Uints last_keys) {
    return hashed ? (keys ^ last_keys) * LATTICE_MIX_FIRST >> 28
                  : table_nibbles(lattice, keys + last_keys, 0);
}

typedef struct {
    Floats parts[AXIS_COUNT];
} Gradient;

// In two and four dimensions, gradient n + 8 is the opposite of gradient n, so AVX2 needs only one register
// of them. Bit 3 of the number flips the sign. Its lower bits spoil the exponent, which the table undoes
// beforehand.
SIMD_INLINE Floats gradient_part(const float row[16], int dimensions, Uints numbers) {
#if SIMD_LANES == 8
    Ints spoilt = ints_load(row) ^ ints_lane_numbers() << 28;
    if (dimensions != 3)
        return (Floats)((Uints)_mm256_permutevar8x32_epi32((__m256i)spoilt, (__m256i)numbers) ^ numbers
                                                                                                    << 28);
#endif
    (void)dimensions;
    return floats_of_16(row, numbers);
}

// `table` has a row for each axis: the gradients of lattice.h, or a linear map of them.
SIMD_INLINE Floats gradient_along(const float (*table)[16], int dimensions, int axis, Uints numbers) {
#ifdef SIMD_WASM
    // WebAssembly can look up only bytes. One is enough for the edges of a cube: the top of 2, -2 or 0.
    static const int8_t TOPS[3][16] = CUBE_EDGES(0x40, -0x40);
    if (dimensions == 3 && table == FLOAT_GRADIENTS_3D) {
        Ints places = (Ints)(numbers << 28 >> 4 | 0x808080); // a place past the end gives 0
        return (Floats)SIMD_WASM(i8x16_swizzle)(ints_load(TOPS[axis]), places) * (table[0][0] / 2);
    }
#endif
    return gradient_part(table[axis], dimensions, numbers);
}

SIMD_INLINE Gradient gradient_parts(const float (*table)[16], int dimensions, Uints numbers) {
    return (Gradient){{gradient_along(table, dimensions, 0, numbers),
                       gradient_along(table, dimensions, 1, numbers),
                       dimensions > 2 ? gradient_along(table, dimensions, 2, numbers) : (Floats){0},
                       dimensions > 3 ? gradient_along(table, dimensions, 3, numbers) : (Floats){0}}};
}

SIMD_INLINE Uints bits_of(Uints keys) {
    Uints bits = keys * LATTICE_MIX_FIRST;
    bits = (bits ^ bits >> 15) * LATTICE_MIX_SECOND;
    return bits ^ bits >> 16;
}

SIMD_INLINE Floats heights_of(Uints bits) { return floats_from_ints((Ints)(bits >> 8)) * 0x1p-23F - 1; }
