// Moves records of four words in and out of lanes.
#pragma once

#include "render/lanes.h"

typedef struct {
    Floats x, y, z, w;
} Quads;

typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));

SIMD_INLINE Vec3s quads_xyz(Quads q) { return (Vec3s){q.x, q.y, q.z}; }

// Transposes each 4 x 4 block that four neighbouring lanes make.
SIMD_INLINE Quads quads_transpose(Quads q) {
#ifdef SIMD_X86
    Floats a = SIMD_X86(unpacklo_ps)(q.x, q.y), b = SIMD_X86(unpacklo_ps)(q.z, q.w);
    Floats c = SIMD_X86(unpackhi_ps)(q.x, q.y), d = SIMD_X86(unpackhi_ps)(q.z, q.w);
    return (Quads){SIMD_X86(shuffle_ps)(a, b, 0x44), SIMD_X86(shuffle_ps)(a, b, 0xee),
                   SIMD_X86(shuffle_ps)(c, d, 0x44), SIMD_X86(shuffle_ps)(c, d, 0xee)};
#elif defined SIMD_WASM // left to itself, its compiler moves one lane at a time
    Floats a = __builtin_shufflevector(q.x, q.y, 0, 4, 1, 5),
           b = __builtin_shufflevector(q.z, q.w, 0, 4, 1, 5);
    Floats c = __builtin_shufflevector(q.x, q.y, 2, 6, 3, 7),
           d = __builtin_shufflevector(q.z, q.w, 2, 6, 3, 7);
    return (Quads){__builtin_shufflevector(a, b, 0, 1, 4, 5), __builtin_shufflevector(a, b, 2, 3, 6, 7),
                   __builtin_shufflevector(c, d, 0, 1, 4, 5), __builtin_shufflevector(c, d, 2, 3, 6, 7)};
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

SIMD_INLINE void offsets_set(Offsets *offsets, Ints words) { ints_store(offsets->words, words); }

// Reading the offsets afresh each time stops the compiler from shuffling sixteen of them among registers.
SIMD_INLINE Floats quads_row(const float *table, const Offsets *offsets, int lane, size_t words) {
    const volatile uint32_t *at = offsets ? offsets->words : NULL;
#define QUAD_AT(step) (*(const Quad *)(table + words * (at ? at[lane + (step)] : (uint32_t)lane + (step))))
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
// With no offsets, the records are consecutive.
SIMD_INLINE Quads quads_gather_records(const void *table, const Offsets *offsets, size_t words) {
    return quads_transpose((Quads){quads_row(table, offsets, 0, words), quads_row(table, offsets, 1, words),
                                   quads_row(table, offsets, 2, words), quads_row(table, offsets, 3, words)});
}

SIMD_INLINE Quads quads_gather(const void *table, const Offsets *offsets) {
    return quads_gather_records(table, offsets, 1);
}

SIMD_INLINE Quads quads_gather_at(const void *table, Ints words) {
    Offsets offsets;
    offsets_set(&offsets, words);
    return quads_gather(table, &offsets);
}

// Consecutive records of three words.
SIMD_INLINE Vec3s triples_load(const void *records) {
#if SIMD_LANES == 16
    const float *words = records;
    Floats low = floats_load(words), middle = floats_load(words + 16), high = floats_load(words + 32),
           fields[3];
    for (int i = 0; i < 3; i++) {
        Ints from = 3 * ints_lane_numbers() + i;
        fields[i] = _mm512_mask_permutexvar_ps(_mm512_permutex2var_ps(low, (__m512i)from, middle),
                                               i < 2 ? 0xf800 : 0xfc00, (__m512i)from, high);
    }
    return (Vec3s){fields[0], fields[1], fields[2]};
#else
    return quads_xyz(quads_gather_records(records, NULL, 3));
#endif
}

// Only the records up to `last` are read, and later lanes repeat that one.
SIMD_INLINE Vec3s triples_load_up_to(const void *records, int last) {
    if (last >= SIMD_LANES - 1) return triples_load(records);
    return quads_xyz(quads_gather_at(records, 3 * ints_least(ints_lane_numbers(), ints_splat(last))));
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
    return quads_gather_records(records, NULL, 4);
#endif
}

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
#elif SIMD_LANES == 8
    static const int32_t ORDERS[16][4] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                          {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                          {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    __m256 halves = _mm256_permutevar_ps(
        (Floats)v, _mm256_loadu2_m128i((const void *)ORDERS[bits >> 4], (const void *)ORDERS[bits & 15]));
    _mm256_storeu2_m128((float *)to + __builtin_popcount(bits & 15), (float *)to, halves);
#else
#pragma GCC unroll 8
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        *to = v[lane];
        to += bits >> lane & 1;
    }
#endif
}
