// Moves records of four words in and out of lanes.
#pragma once

#include "render/lanes.h"

typedef struct {
    Floats x, y, z, w;
} Quads;

typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));

// Transposes each 4 x 4 block that four neighbouring lanes make.
SIMD_INLINE Quads quads_transpose(Quads q) {
#ifdef SIMD_X86
    Floats a = SIMD_X86(unpacklo_ps)(q.x, q.y), b = SIMD_X86(unpacklo_ps)(q.z, q.w);
    Floats c = SIMD_X86(unpackhi_ps)(q.x, q.y), d = SIMD_X86(unpackhi_ps)(q.z, q.w);
    return (Quads){SIMD_X86(shuffle_ps)(a, b, 0x44), SIMD_X86(shuffle_ps)(a, b, 0xee),
                   SIMD_X86(shuffle_ps)(c, d, 0x44), SIMD_X86(shuffle_ps)(c, d, 0xee)};
#else
    return (Quads){{q.x[0], q.y[0], q.z[0], q.w[0]},
                   {q.x[1], q.y[1], q.z[1], q.w[1]},
                   {q.x[2], q.y[2], q.z[2], q.w[2]},
                   {q.x[3], q.y[3], q.z[3], q.w[3]}};
#endif
}

// Where each lane's record starts: in 32-bit words, or for quads_gather_records in records of so many words.
typedef struct {
    uint32_t words[SIMD_LANES];
} Offsets;

SIMD_INLINE void offsets_set(Offsets *offsets, Uints words) {
    memcpy(offsets->words, &words, sizeof words);
    __asm__("" : "+m"(*offsets)); // loading them back is quicker than extracting each from the register
}

SIMD_INLINE Floats quads_row(const float *table, const uint32_t *at, size_t words) {
#define QUAD_AT(lane) (*(const Quad *)(table + words * at[lane]))
#if SIMD_LANES == 16
    __m512 row = _mm512_insertf32x4(_mm512_castps128_ps512(QUAD_AT(0)), QUAD_AT(4), 1);
    return _mm512_insertf32x4(_mm512_insertf32x4(row, QUAD_AT(8), 2), QUAD_AT(12), 3);
#elif SIMD_LANES == 8
    return _mm256_insertf128_ps(_mm256_castps128_ps256(QUAD_AT(0)), QUAD_AT(4), 1);
#else
    return QUAD_AT(0);
#endif
#undef QUAD_AT
}

// Four words for each lane, for about the price of one hardware gather. All four must be readable.
SIMD_INLINE Quads quads_gather_records(const void *table, const Offsets *offsets, size_t words) {
    const uint32_t *at = offsets->words;
    return quads_transpose((Quads){quads_row(table, at, words), quads_row(table, at + 1, words), quads_row(table, at + 2, words),
                                   quads_row(table, at + 3, words)});
}

SIMD_INLINE Quads quads_gather(const void *table, const Offsets *offsets) { return quads_gather_records(table, offsets, 1); }

SIMD_INLINE Quads quads_gather_at(const void *table, Ints words) {
    Offsets offsets;
    offsets_set(&offsets, (Uints)words);
    return quads_gather(table, &offsets);
}

// Consecutive records, `stride` words apart.
SIMD_INLINE Quads quads_load(const void *records, uint32_t stride) {
    Offsets offsets;
    for (int lane = 0; lane < SIMD_LANES; lane++) offsets.words[lane] = lane * stride;
    return quads_gather(records, &offsets);
}

// Consecutive records of four words.
SIMD_INLINE Quads quads_load_packed(const void *records) {
#if SIMD_LANES == 16
    int32_t even[2 * SIMD_LANES], odd[2 * SIMD_LANES];
    for (size_t half = 0; half < 2; half++) {
        ints_store(even + half * SIMD_LANES, ints_load_alternate((const Quad *)records + half * 8, 0));
        ints_store(odd + half * SIMD_LANES, ints_load_alternate((const Quad *)records + half * 8, 1));
    }
    return (Quads){(Floats)ints_load_alternate(even, 0), (Floats)ints_load_alternate(odd, 0),
                   (Floats)ints_load_alternate(even, 1), (Floats)ints_load_alternate(odd, 1)};
#else
    return quads_load(records, 4);
#endif
}

SIMD_INLINE Vec3s quads_xyz(Quads q) { return (Vec3s){q.x, q.y, q.z}; }

// The lanes as records, to be read with records_get.
typedef struct {
    Quad quads[SIMD_LANES];
} Records;

SIMD_INLINE void records_set(Records *records, Quads q) {
    q = quads_transpose(q);
    memcpy(records, &q, sizeof q);
}

SIMD_INLINE Quad records_get(const Records *records, int lane) {
    return records->quads[lane % 4 * (SIMD_LANES / 4) + lane / 4];
}

SIMD_INLINE void quads_store(void *to, Quads q) {
    Records records;
    records_set(&records, q);
#pragma GCC unroll 16
    for (int lane = 0; lane < SIMD_LANES; lane++) ((Quad *)to)[lane] = records_get(&records, lane);
}

// Writes the lanes named by `bits` one after another. It may write a whole vector.
SIMD_INLINE void ints_pack(int32_t *to, Ints v, unsigned bits) {
#if SIMD_LANES == 16
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)v));
#else
#pragma GCC unroll 8
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        *to = v[lane];
        to += bits >> lane & 1;
    }
#endif
}
