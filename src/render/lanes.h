// What the render kernels add to base/simd.h: mostly a point or a colour in each lane.
#pragma once

#include "base/simd.h"
#include "render/matrix.h"

enum { ALL_LANES = (1 << SIMD_LANES) - 1 };

typedef struct {
    Floats x, y, z;
} Vec3s;

SIMD_INLINE Floats floats_mix(Floats a, Floats b, Floats t) { return a + (b - a) * t; }
SIMD_INLINE Floats floats_where(Ints mask, Floats v) { return (Floats)((Ints)v & mask); }
SIMD_INLINE Floats floats_positive(Floats v) { return floats_max(v, floats_splat(0)); }
SIMD_INLINE Floats floats_saturate(Floats v) { return floats_clamp(v, 0, 1); }

SIMD_INLINE Floats floats_smoothstep(Floats v) {
    v = floats_saturate(v);
    return v * v * (3 - (v + v));
}

#if SIMD_LANES == 16
SIMD_INLINE Ints ints_least(Ints a, Ints b) { return (Ints)_mm512_min_epi32((__m512i)a, (__m512i)b); }
SIMD_INLINE Ints ints_greatest(Ints a, Ints b) { return (Ints)_mm512_max_epi32((__m512i)a, (__m512i)b); }
#elif SIMD_LANES == 8
SIMD_INLINE Ints ints_least(Ints a, Ints b) { return (Ints)_mm256_min_epi32((__m256i)a, (__m256i)b); }
SIMD_INLINE Ints ints_greatest(Ints a, Ints b) { return (Ints)_mm256_max_epi32((__m256i)a, (__m256i)b); }
#else
SIMD_INLINE Ints ints_least(Ints a, Ints b) { return ints_select(a < b, a, b); }
SIMD_INLINE Ints ints_greatest(Ints a, Ints b) { return ints_select(a > b, a, b); }
#endif

// Every other word of the two vectors at `words`, starting with word 0 or 1.
SIMD_INLINE Ints ints_load_alternate(const void *words, int start) {
    Ints low = ints_load(words), high = ints_load((const int32_t *)words + SIMD_LANES);
#if SIMD_LANES == 16
    return (Ints)_mm512_permutex2var_epi32((__m512i)low, (__m512i)(2 * ints_lane_numbers() + start),
                                           (__m512i)high);
#elif SIMD_LANES == 8
    __m256 mixed = start ? _mm256_shuffle_ps((Floats)low, (Floats)high, 0xdd)
                         : _mm256_shuffle_ps((Floats)low, (Floats)high, 0x88);
    return (Ints)_mm256_permute4x64_pd((__m256d)mixed, 0xd8);
#else
    return (Ints){low[start], low[start + 2], high[start], high[start + 2]};
#endif
}

// Writes only the first `count` lanes, if there are fewer than a vector's worth.
SIMD_INLINE void ints_store_some(void *to, Ints v, int count) {
    if (count >= SIMD_LANES) {
        ints_store(to, v);
        return;
    }
    int32_t lanes[SIMD_LANES];
    ints_store(lanes, v);
    memcpy(to, lanes, count * sizeof *lanes);
}

// Splits a number that fits an integer into its floor and what is left.
SIMD_INLINE Ints floats_split(Floats v, Floats *fraction) {
    Floats whole = floats_floor(v);
    *fraction = v - whole;
    return ints_from_floats(whole);
}

// The base 2 logarithm of a positive number: exact at powers of two, and straight between them.
SIMD_INLINE Floats floats_octave(Floats v) { return floats_from_ints((Ints)v - (127 << 23)) * 0x1p-23f; }

SIMD_INLINE Vec3s vec3s_splat(Vec3 a) {
    return (Vec3s){floats_splat(a.x), floats_splat(a.y), floats_splat(a.z)};
}
SIMD_INLINE Vec3s vec3s_add(Vec3s a, Vec3s b) { return (Vec3s){a.x + b.x, a.y + b.y, a.z + b.z}; }
SIMD_INLINE Vec3s vec3s_sub(Vec3s a, Vec3s b) { return (Vec3s){a.x - b.x, a.y - b.y, a.z - b.z}; }
SIMD_INLINE Vec3s vec3s_mul(Vec3s a, Vec3s b) { return (Vec3s){a.x * b.x, a.y * b.y, a.z * b.z}; }
SIMD_INLINE Vec3s vec3s_scale(Vec3s a, Floats k) { return (Vec3s){a.x * k, a.y * k, a.z * k}; }
SIMD_INLINE Vec3s vec3s_step(Vec3s from, Vec3s along, Floats k) {
    return vec3s_add(from, vec3s_scale(along, k));
}
SIMD_INLINE Vec3s vec3s_mix(Vec3s a, Vec3s b, Floats t) { return vec3s_step(a, vec3s_sub(b, a), t); }
SIMD_INLINE Floats vec3s_dot(Vec3s a, Vec3s b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SIMD_INLINE Vec3s vec3s_unit(Vec3s a) { return vec3s_scale(a, 1 / floats_sqrt(vec3s_dot(a, a) + 1e-36f)); }

SIMD_INLINE Vec3s vec3s_cross(Vec3s a, Vec3s b) {
    return (Vec3s){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SIMD_INLINE Floats row_slope(const FloatRow *row, Vec3s v) {
    return vec3s_dot(vec3s_splat(row->gradient), v);
}
SIMD_INLINE Floats row_value(const FloatRow *row, Vec3s p) { return row_slope(row, p) + row->offset; }

SIMD_INLINE Vec3s rows_turn(const FloatRow rows[3], Vec3s v) {
    return (Vec3s){row_slope(&rows[0], v), row_slope(&rows[1], v), row_slope(&rows[2], v)};
}

SIMD_INLINE Vec3s rows_move(const FloatRow rows[3], Vec3s p) {
    return (Vec3s){row_value(&rows[0], p), row_value(&rows[1], p), row_value(&rows[2], p)};
}
