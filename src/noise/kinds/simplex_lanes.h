// What the simplex kernels are built from: choosing among a cell's corners, hashing them, and their ramps.
#pragma once

#include <stdlib.h>

#include "noise/kinds/octave.h"
#include "noise/kinds/simplex.h"

// Some of the lanes. AVX-512 has registers for these, with which it chooses and adds in one instruction.
#if SIMD_LANES == 16
typedef __mmask16 Chosen;

SIMD_INLINE Chosen at_least(Floats a, Floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_GE_OQ); }
SIMD_INLINE Chosen in_both(Chosen a, Chosen b) { return _kand_mask16(a, b); }
SIMD_INLINE Chosen in_either(Chosen a, Chosen b) { return _kor_mask16(a, b); }
SIMD_INLINE Chosen in_first_alone(Chosen a, Chosen b) { return _kandn_mask16(b, a); }
SIMD_INLINE Floats choose(Chosen lanes, Floats yes, Floats no) {
    return _mm512_mask_blend_ps(lanes, no, yes);
}
SIMD_INLINE Floats less_one_in(Chosen lanes, Floats v) {
    return _mm512_mask_sub_ps(v, lanes, v, floats_splat(1));
}
SIMD_INLINE Uints flipped_in(Chosen lanes, Uints v, Uints flips) {
    return (Uints)_mm512_mask_xor_epi32((__m512i)v, lanes, (__m512i)v, (__m512i)flips);
}
#else
typedef Ints Chosen;

SIMD_INLINE Chosen at_least(Floats a, Floats b) { return a >= b; }
SIMD_INLINE Chosen in_both(Chosen a, Chosen b) { return a & b; }
SIMD_INLINE Chosen in_either(Chosen a, Chosen b) { return a | b; }
SIMD_INLINE Chosen in_first_alone(Chosen a, Chosen b) { return a & ~b; }
SIMD_INLINE Floats choose(Chosen lanes, Floats yes, Floats no) {
    return SIMD_LANES == 8 ? floats_blend(lanes, yes, no) : floats_select(lanes, yes, no);
}
SIMD_INLINE Floats less_one_in(Chosen lanes, Floats v) { return v - (Floats)(lanes & (Ints)floats_splat(1)); }
SIMD_INLINE Uints flipped_in(Chosen lanes, Uints v, Uints flips) { return v ^ (flips & (Uints)lanes); }
#endif

SIMD_INLINE Uints choose_keys(Chosen lanes, Uints yes, Uints no) {
    return (Uints)choose(lanes, (Floats)yes, (Floats)no);
}

// The keys of a cell: those of its first corner joined, and what a step along each axis flips in that.
typedef struct {
    Uints first, flips[AXIS_COUNT];
} CellKeys;

// A batch of a grid usually spans few cells. Their keys along each axis are then worked out once, and looked
// up in registers by the cell's number modulo WINDOW, which is a third of the work.
enum { WINDOW = SIMD_LANES == 16 ? 32 : SIMD_LANES == 8 ? 8 : 0, WINDOW_VECTORS = SIMD_LANES == 16 ? 2 : 1 };

typedef struct {
    Uints keys[AXIS_COUNT][WINDOW_VECTORS], flips[AXIS_COUNT][WINDOW_VECTORS];
} Window;

SIMD_INLINE Uints window_entries(const Uints entries[WINDOW_VECTORS], Uints cells) {
#if SIMD_LANES == 16
    return (Uints)_mm512_permutex2var_epi32((__m512i)entries[0], (__m512i)cells, (__m512i)entries[1]);
#elif SIMD_LANES == 8
    return (Uints)_mm256_permutevar8x32_epi32((__m256i)entries[0], (__m256i)cells);
#else
    return entries[0] ^ cells; // never reached: four lanes have no window
#endif
}

// Whether the batch fits.
static inline bool open_window(const Lattice *lattice, int dimensions, const CellPlaces places[AXIS_COUNT],
                               int count, Window *window) {
    if (SIMD_LANES == 4 || count < 4 * SIMD_LANES) return false;
    for (int axis = 0; axis < dimensions; axis++) {
        const uint32_t *cells = places[axis].cells;
        int32_t span = (int32_t)(cells[count - 1] - cells[0]);
        if (llabs(span) >= WINDOW) return false;
        uint32_t first = cells[0] + (uint32_t)((span + WINDOW) / 2) - WINDOW + 1;
        Uints seen = {0};
#pragma GCC unroll 4
        for (int at = 0; at < count; at += SIMD_LANES) seen |= cells_load(&places[axis], at) - first;
        if (uints_any(seen & (uint32_t)-WINDOW)) return false;
        for (int v = 0; v < WINDOW_VECTORS; v++) {
            Uints own =
                first + (((Uints)ints_lane_numbers() + (v * SIMD_LANES - first)) & (uint32_t)(WINDOW - 1));
            window->keys[axis][v] = keys_of(lattice, true, axis, own);
            window->flips[axis][v] = window->keys[axis][v] ^ keys_of(lattice, true, axis, own + 1);
        }
    }
    return true;
}

// `window` is NULL if the batch does not fit in one.
SIMD_INLINE CellKeys cell_keys(const Lattice *lattice, const Window *window, int dimensions,
                               const CellPlaces places[AXIS_COUNT], int at) {
    CellKeys keys = {0};
    if (window) {
#pragma GCC unroll AXIS_COUNT
        for (int axis = 0; axis < dimensions; axis++) {
            keys.first ^= window_entries(window->keys[axis], cells_load(&places[axis], at));
            keys.flips[axis] = window_entries(window->flips[axis], cells_load(&places[axis], at));
        }
        return keys;
    }
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        Uints bits = cells_load(&places[axis], at) * LATTICE_STEPS[axis] + lattice->starts[axis];
        Uints near = scramble(lattice, axis, bits);
        keys.first ^= near;
        keys.flips[axis] = near ^ scramble(lattice, axis, bits + LATTICE_STEPS[axis]);
    }
    return keys;
}

SIMD_INLINE Uints last_keys(CellKeys keys, int dimensions) {
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) keys.first ^= keys.flips[axis];
    return keys.first;
}

SIMD_INLINE Gradient corner_gradient(const FloatGradientRow *table, int dimensions, Uints keys) {
    return gradient_parts(table, dimensions, keys * LATTICE_MIX_FIRST >> 28);
}

// The ramp of corner_gradient, to the bit. AVX2 has no lookup among 16 floats, and does without one.
SIMD_INLINE Floats corner_ramp(const FloatGradientRow *table, int dimensions, Uints keys,
                               const Floats away[AXIS_COUNT]) {
#if SIMD_LANES == 8
    Uints mixed = keys * LATTICE_MIX_FIRST;
    Gradient gradient = {0};
    if (dimensions != 3) { // the second 8 gradients are the opposites of the first
#pragma GCC unroll AXIS_COUNT
        for (int axis = 0; axis < dimensions; axis++)
            gradient.parts[axis] = _mm256_permutevar8x32_ps(floats_load(table[axis]), (__m256i)(mixed >> 28));
        return (Floats)((Uints)ramp_of(dimensions, gradient, away) ^ (mixed & 1U << 31));
    }
    // The parts are 0 or plus or minus one length. As 0, 2 and -2 they are floats with only a top byte, which
    // a shuffle of bytes can look up, and the rest of the length goes on the way.
    enum { P = 0x40, N = 0xC0 };
    static const uint8_t TOP_BYTES[3][16] = {{P, N, P, N, P, N, P, N, 0, 0, 0, 0, P, 0, N, 0},
                                             {P, P, N, N, 0, 0, 0, 0, P, N, P, N, P, N, P, N},
                                             {0, 0, 0, 0, P, P, N, N, P, P, N, N, 0, P, 0, N}};
    Floats scaled[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        __m256i bytes = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)TOP_BYTES[axis]));
        gradient.parts[axis] = (Floats)_mm256_shuffle_epi8(bytes, (__m256i)(mixed >> 4 | 0x808080));
        scaled[axis] = away[axis] * (0.70710678F / 2);
    }
    return ramp_of(dimensions, gradient, scaled);
#else
    return ramp_of(dimensions, corner_gradient(table, dimensions, keys), away);
#endif
}

SIMD_INLINE Floats die_away(Floats falloff, Floats ramp) {
    falloff = floats_max(falloff, (Floats){0});
    falloff *= falloff;
    return falloff * falloff * ramp;
}
