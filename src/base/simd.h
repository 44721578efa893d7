// Vector types for *_kernel.c files, SIMD_LANES wide. Every operation gives each lane the same bits at any
// width. A comparison gives Ints that are all ones or all zeros, which is what "mask" means below.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#elif defined __wasm_simd128__
#include <wasm_simd128.h>
#define SIMD_WASM(operation) wasm_##operation
#endif

#if SIMD_LANES == 16
#define SIMD_NAME(name) name##_avx512
#define SIMD_X86(operation) _mm512_##operation
#elif SIMD_LANES == 8
#define SIMD_NAME(name) name##_avx2
#define SIMD_X86(operation) _mm256_##operation
#elif SIMD_LANES == 4
#define SIMD_NAME(name) name##_baseline
// The sanitized build takes the portable branches, which Arm uses, so that the tests cover those too.
#if defined __x86_64__ && !defined NOISEBOX_SANITIZE
#define SIMD_X86(operation) _mm_##operation
#endif
#else
#error "simd.h is for *_kernel.c files"
#endif

#define SIMD_INLINE static inline __attribute__((always_inline))

typedef float Floats __attribute__((vector_size(4 * SIMD_LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * SIMD_LANES)));
typedef uint32_t Uints __attribute__((vector_size(4 * SIMD_LANES)));

SIMD_INLINE Floats floats_splat(float value) { return value - (Floats){0}; } // subtracting keeps -0
SIMD_INLINE Ints ints_splat(int32_t value) { return value + (Ints){0}; }

SIMD_INLINE Floats floats_load(const float *from) {
    Floats v;
    memcpy(&v, from, sizeof v);
    return v;
}

SIMD_INLINE Ints ints_load(const void *from) {
    Ints v;
    memcpy(&v, from, sizeof v);
    return v;
}

SIMD_INLINE void floats_store(float *to, Floats v) { memcpy(to, &v, sizeof v); }
SIMD_INLINE void ints_store(void *to, Ints v) { memcpy(to, &v, sizeof v); }

SIMD_INLINE Ints ints_lane_numbers(void) {
    return ints_load((const int32_t[]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
}

SIMD_INLINE Floats floats_from_ints(Ints v) { return __builtin_convertvector(v, Floats); }
// Rounds towards zero. The value must fit.
SIMD_INLINE Ints ints_from_floats(Floats v) { return __builtin_convertvector(v, Ints); }

SIMD_INLINE Ints ints_select(Ints mask, Ints yes, Ints no) { return (mask & yes) | (~mask & no); }
SIMD_INLINE Floats floats_select(Ints mask, Floats yes, Floats no) {
    return (Floats)ints_select(mask, (Ints)yes, (Ints)no);
}

SIMD_INLINE Floats floats_abs(Floats v) { return (Floats)((Ints)v & INT32_MAX); }

// Both give b when either is NaN.
#ifdef SIMD_X86
SIMD_INLINE Floats floats_min(Floats a, Floats b) { return SIMD_X86(min_ps)(a, b); }
SIMD_INLINE Floats floats_max(Floats a, Floats b) { return SIMD_X86(max_ps)(a, b); }
#elif defined SIMD_WASM
SIMD_INLINE Floats floats_min(Floats a, Floats b) { return (Floats)SIMD_WASM(f32x4_pmin)((Ints)b, (Ints)a); }
SIMD_INLINE Floats floats_max(Floats a, Floats b) { return (Floats)SIMD_WASM(f32x4_pmax)((Ints)b, (Ints)a); }
#else
SIMD_INLINE Floats floats_min(Floats a, Floats b) { return floats_select(a < b, a, b); }
SIMD_INLINE Floats floats_max(Floats a, Floats b) { return floats_select(a > b, a, b); }
#endif

// NaN becomes `low`.
SIMD_INLINE Floats floats_clamp(Floats v, float low, float high) {
    return floats_min(floats_max(v, floats_splat(low)), floats_splat(high));
}

SIMD_INLINE Floats floats_sqrt(Floats v) {
#ifdef SIMD_X86
    return SIMD_X86(sqrt_ps)(v);
#elif defined SIMD_WASM
    return (Floats)SIMD_WASM(f32x4_sqrt)((Ints)v);
#else
    for (int lane = 0; lane < SIMD_LANES; lane++) v[lane] = sqrtf(v[lane]);
    return v;
#endif
}

SIMD_INLINE Floats floats_floor(Floats v) {
#if SIMD_LANES > 4
    return SIMD_X86(floor_ps)(v);
#elif defined SIMD_WASM
    return (Floats)SIMD_WASM(f32x4_floor)((Ints)v);
#else
    Ints has_fraction = floats_abs(v) < 0x1p23f;
    Floats whole = floats_from_ints(ints_from_floats((Floats)((Ints)v & has_fraction)));
    whole += floats_from_ints(whole > v);
    return floats_select(has_fraction, (Floats)((Ints)whole | ((Ints)v & INT32_MIN)), v);
#endif
}

// Bit n of the result is the top bit of lane n.
SIMD_INLINE unsigned mask_bits(Ints mask) {
#if SIMD_LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(SIMD_X86)
    return (unsigned)SIMD_X86(movemask_ps)((Floats)mask);
#elif defined SIMD_WASM
    return SIMD_WASM(i32x4_bitmask)(mask);
#else
    mask >>= 31;
    return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
#endif
}

SIMD_INLINE Ints ints_gather(const void *table, Ints index) {
#if SIMD_LANES == 16
    return (Ints)_mm512_i32gather_epi32((__m512i)index, table, 4);
#elif SIMD_LANES == 8
    return (Ints)_mm256_i32gather_epi32(table, (__m256i)index, 4);
#elif defined SIMD_WASM
    const char *bytes = table;
    Uints at = (Uints)index << 2;
    Ints lanes = SIMD_WASM(v128_load32_zero)(bytes + (int32_t)at[0]);
    lanes = SIMD_WASM(v128_load32_lane)(bytes + (int32_t)at[1], lanes, 1);
    lanes = SIMD_WASM(v128_load32_lane)(bytes + (int32_t)at[2], lanes, 2);
    return SIMD_WASM(v128_load32_lane)(bytes + (int32_t)at[3], lanes, 3);
#else
    int32_t lanes[SIMD_LANES];
    for (int lane = 0; lane < SIMD_LANES; lane++)
        memcpy(&lanes[lane], (const int32_t *)table + index[lane], 4);
    return ints_load(lanes);
#endif
}

SIMD_INLINE Floats floats_gather(const float *table, Ints index) { return (Floats)ints_gather(table, index); }

// Like floats_select, but looks only at the top bit of each lane of `sign`.
SIMD_INLINE Floats floats_blend(Ints sign, Floats yes, Floats no) {
#if SIMD_LANES == 16
    return _mm512_mask_blend_ps(_mm512_movepi32_mask((__m512i)sign), no, yes);
#elif SIMD_LANES == 8
    return _mm256_blendv_ps(no, yes, (Floats)sign);
#else
    return floats_select(sign >> 31, yes, no);
#endif
}

// Entry `index` modulo 16 of a table of floats, which is quicker than a gather.
SIMD_INLINE Floats floats_of_16(const void *table, Uints index) {
#if SIMD_LANES == 16
    return _mm512_permutexvar_ps((__m512i)index, (Floats)ints_load(table));
#elif SIMD_LANES == 8
    Floats low = _mm256_permutevar8x32_ps((Floats)ints_load(table), (__m256i)index);
    Floats high = _mm256_permutevar8x32_ps((Floats)ints_load((const char *)table + 32), (__m256i)index);
    return floats_blend((Ints)(index << 28), high, low);
#else
    return floats_gather(table, (Ints)index & 15);
#endif
}

// Half as many lanes as Floats.
typedef double Doubles __attribute__((vector_size(4 * SIMD_LANES)));

SIMD_INLINE Doubles doubles_splat(double value) { return value - (Doubles){0}; }

SIMD_INLINE Doubles doubles_load(const double *from) {
    Doubles v;
    memcpy(&v, from, sizeof v);
    return v;
}

SIMD_INLINE void doubles_store(double *to, Doubles v) { memcpy(to, &v, sizeof v); }

SIMD_INLINE void floats_store_as_doubles(double *to, Floats v) {
    typedef double Wide __attribute__((vector_size(8 * SIMD_LANES)));
    Wide wide = __builtin_convertvector(v, Wide);
    memcpy(to, &wide, sizeof wide);
}

// Stores from 1 to SIMD_LANES - 1 lanes, and touches nothing after them.
SIMD_INLINE void floats_store_first(float *to, Floats v, int count) {
#if SIMD_LANES == 16
    _mm512_mask_storeu_ps(to, (__mmask16)((1U << count) - 1), v);
#else
    for (int lane = 0; lane < count; lane++) to[lane] = v[lane];
#endif
}

SIMD_INLINE bool uints_any(Uints v) {
#if SIMD_LANES == 16
    return _mm512_test_epi32_mask((__m512i)v, (__m512i)v);
#elif SIMD_LANES == 8
    return !_mm256_testz_si256((__m256i)v, (__m256i)v);
#elif defined SIMD_WASM
    return SIMD_WASM(v128_any_true)((Ints)v);
#else
    return mask_bits(v == 0) != 15;
#endif
}
