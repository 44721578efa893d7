// Between 8-bit sRGB and linear light, a vector at a time. The polynomials are minimax fits to the curves of
// IEC 61966-2-1, each good to about a hundredth of a level.
#pragma once

#include "image/srgb_level.h"
#include "render/lanes.h"

SIMD_INLINE Floats srgb_decode_level(Floats level) {
    Floats x = level * (1.0f / 255), square = x * x;
    Floats curve = (0.000924102951f + 0.0325745416f * x) +
                   square * ((0.520601608f + 0.663730406f * x) + square * (-0.30332191f + 0.0855948955f * x));
    return floats_select(level > 10.31f, curve, x * (1 / 12.92f));
}

// Takes levels from 0 to 255.
SIMD_INLINE Vec3s srgb_decode(Vec3s levels) {
    return (Vec3s){srgb_decode_level(levels.x), srgb_decode_level(levels.y), srgb_decode_level(levels.z)};
}

SIMD_INLINE Vec3s srgb_unpack(Ints colors) {
    return (Vec3s){floats_from_ints(colors & 255), floats_from_ints(colors >> 8 & 255),
                   floats_from_ints(colors >> 16 & 255)};
}

// Gives levels from 0 to 255, not yet rounded.
SIMD_INLINE Vec3s srgb_encode(Vec3s linear) {
    return (Vec3s){srgb_encode_level(linear.x), srgb_encode_level(linear.y), srgb_encode_level(linear.z)};
}

// Makes Colors. A `rounding` of a half rounds to the nearest level.
SIMD_INLINE Ints srgb_pack(Vec3s levels, Floats rounding, Ints alpha) {
    return ints_from_floats(levels.x + rounding) | ints_from_floats(levels.y + rounding) << 8 |
           ints_from_floats(levels.z + rounding) << 16 | (Ints)((Uints)alpha << 24);
}
