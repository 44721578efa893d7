// What the noise kernels share: lattice.h and fade.h for a vector of samples. Private to src/noise.
#pragma once

#include "base/simd.h"
#include "noise/kernels.h"

SIMD_INLINE Floats ridge_of(Floats value, float per_bound) {
    Floats ridge = 1 - floats_abs(value) * per_bound;
    return ridge * ridge;
}

// Every fade is 1/2 + s (a + b s^2 + c s^4) with s = t - 1/2, which in floats is also the most exact form.
typedef struct {
    float a, b, c;
} FadeTerms;

static inline FadeTerms fade_terms(Fade fade) {
    if (fade == FADE_QUINTIC) return (FadeTerms){1.875F, -5, 6};
    return fade == FADE_SMOOTHSTEP ? (FadeTerms){1.5F, -2, 0} : (FadeTerms){1, 0, 0};
}

SIMD_INLINE Floats fades(FadeTerms terms, Floats t) {
    Floats s = t - 0.5F, square = s * s;
    return 0.5F + s * (terms.a + square * (terms.b + square * terms.c));
}

SIMD_INLINE Floats mixes(Floats a, Floats b, Floats t) { return a + (b - a) * t; }

SIMD_INLINE Uints cells_load(const CellPlaces *places, int at) {
    return (Uints)ints_load(places->cells + at);
}

SIMD_INLINE Uints cells_next(Uints cells, uint32_t period) {
    return (cells + 1) & ~(Uints)(cells + 1 == period);
}

// Entry `index` modulo 32 of a table of words, from registers where a gather would be several times slower.
SIMD_INLINE Uints words_of_32(const uint8_t *table, Uints index) {
#if SIMD_LANES == 16
    return (Uints)_mm512_permutex2var_epi32((__m512i)ints_load(table), (__m512i)index,
                                            (__m512i)ints_load(table + 64));
#else
    return (Uints)floats_blend((Ints)(index << 27), floats_of_16(table + 64, index),
                               floats_of_16(table, index));
#endif
}

// The table's entries, in the low 8 bits; the others are not cleared. Its 256 bytes are read as two halves of
// 32 words: bits 2 to 6 of the index pick a word from each, bit 7 picks the half, and bits 0 and 1 the byte.
SIMD_INLINE Uints table_entries(const Lattice *lattice, Uints index) {
#if SIMD_LANES == 4
    const uint8_t *table = lattice->table;
    return (Uints){table[index[0] & 255], table[index[1] & 255], table[index[2] & 255],
                   table[index[3] & 255]};
#else
    Floats low = (Floats)words_of_32(lattice->table, index >> 2);
    Floats high = (Floats)words_of_32(lattice->table + 128, index >> 2);
    return (Uints)floats_blend((Ints)(index << 24), high, low) >> (index << 3 & 24);
#endif
}

// The same, of which only the low 4 bits count. Packed two to a byte, those fit in one lookup of 32 words.
SIMD_INLINE Uints table_nibbles(const Lattice *lattice, Uints index) {
#if SIMD_LANES == 4
    return table_entries(lattice, index);
#else
    return words_of_32(lattice->nibbles, index >> 3) >> (index << 2 & 28);
#endif
}

SIMD_INLINE Uints scramble(const Lattice *lattice, int axis, Uints bits) {
    return (bits ^ bits >> 15 ^ lattice->salts[axis]) * LATTICE_SPREADS[axis];
}

// `hashed` repeats the lattice's own flag, as a constant.
SIMD_INLINE Uints keys_of(const Lattice *lattice, bool hashed, int axis, Uints cells) {
    if (hashed) return scramble(lattice, axis, cells * LATTICE_STEPS[axis] + lattice->starts[axis]);
    return axis == 0 ? table_entries(lattice, cells) : cells;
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
    return hashed ? x ^ y : table_entries(lattice, x + y);
}

// The gradients' numbers, in the low 4 bits.
SIMD_INLINE Uints gradients_of(const Lattice *lattice, bool hashed, Uints keys, Uints last_keys) {
    return hashed ? (keys ^ last_keys) * LATTICE_MIX_FIRST >> 28 : table_nibbles(lattice, keys + last_keys);
}

SIMD_INLINE Uints bits_of(Uints keys) {
    Uints bits = keys * LATTICE_MIX_FIRST;
    bits = (bits ^ bits >> 15) * LATTICE_MIX_SECOND;
    return bits ^ bits >> 16;
}

SIMD_INLINE Floats heights_of(Uints bits) { return floats_from_ints((Ints)(bits >> 8)) * 0x1p-23F - 1; }
