// Reads a shadow map: how much of the sun a point sees.
#pragma once

#include "render/quads.h"
#include "render/shadow.h"

// A point of a surface in the map's own coordinates, and how its height changes with a column and a row.
typedef struct {
    Vec3s at;
    Floats per_x, per_y;
} Receiver;

// Returns the first of the four texels that a cubic B-spline weighs.
SIMD_INLINE Ints spline_weights(Floats position, int size, Floats *fraction, Floats weights[4]) {
    Ints first = floats_split(floats_clamp(position, -2, size + 2) - 0.5f, fraction) - 1;
    Floats t = *fraction, s = 1 - t;
    weights[0] = s * s * s * (1.0f / 6);
    weights[3] = t * t * t * (1.0f / 6);
    weights[1] = 2.0f / 3 - t * t + 3 * weights[3];
    weights[2] = 2.0f / 3 - s * s + 3 * weights[0];
    return first;
}

// In fifteenths.
SIMD_INLINE Floats texel_cover(Floats word, Floats receiver, bool finest) {
    Ints texel = (Ints)word, height = ints_from_floats(floats_positive(receiver));
    if (finest) return floats_where(texel >> 16 > height, floats_splat(SHADOW_FULL));
    Floats upper = floats_where(texel >> 16 > height, floats_from_ints(texel & SHADOW_FULL));
    return floats_select((texel & SHADOW_LOWER_BITS) > height + height, floats_splat(SHADOW_FULL), upper);
}

SIMD_INLINE Floats level_cover(const ShadowMap *map, int number, const Receiver *r, bool finest) {
    const ShadowLevel *level = &map->levels[number];
    float cells = (float)(1 << number);
    Floats x, y, across[4], down[4];
    Ints column = spline_weights(r->at.x * (1 / cells), level->width, &x, across);
    Ints row = spline_weights(r->at.y * (1 / cells), level->height, &y, down);
    Offsets offsets;
    offsets_set(&offsets, (Uints)(level->origin + row * level->stride + column));

    // Each texel is compared with the receiver's own plane, raised to clear the surface's curvature.
    Floats per_x = r->per_x * cells, per_y = r->per_y * cells;
    Floats bias = (finest ? 1.5f : 3) * cells * map->cell_height + 0.6f * (floats_abs(per_x) + floats_abs(per_y)) + 2;
    Floats height = r->at.z + bias - per_x * (x + 1) - per_y * (y + 1), sum = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++, height += per_y) {
        Quads texels = quads_gather(map->texels + (size_t)i * level->stride, &offsets);
        Floats second = height + per_x, third = second + per_x;
        sum += down[i] * ((across[0] * texel_cover(texels.x, height, finest) + across[1] * texel_cover(texels.y, second, finest)) +
                          (across[2] * texel_cover(texels.z, third, finest) + across[3] * texel_cover(texels.w, third + per_x, finest)));
    }
    return sum;
}

SIMD_INLINE Floats blocker_height(const ShadowMap *map, Vec3s at) {
    const ShadowLevel *level = &map->levels[map->blocker_level];
    float scale = 1.0f / (float)(1 << map->blocker_level);
    Floats x, y;
    Ints column = floats_split(floats_clamp(at.x * scale - 0.5f, -BLOCKER_BORDER, level->width + BLOCKER_REACH), &x);
    Ints row = floats_split(floats_clamp(at.y * scale - 0.5f, -BLOCKER_BORDER, level->height + BLOCKER_REACH), &y);
    const float *table = map->blockers - (size_t)BLOCKER_BORDER * (map->blocker_stride + 1);
    Offsets offsets;
    offsets_set(&offsets, (Uints)((row + BLOCKER_BORDER) * map->blocker_stride + column + BLOCKER_BORDER));
    Quads upper = quads_gather(table, &offsets), lower = quads_gather(table + map->blocker_stride, &offsets);
    return floats_mix(floats_mix(upper.x, upper.y, x), floats_mix(lower.x, lower.y, x), y);
}

// `rows` take `position` into the map. Lanes that are not `wanted` give 1.
static Floats shadow_sunlight(const ShadowMap *map, const FloatRow rows[3], Vec3s position, Vec3s normal, Ints wanted) {
    Receiver r = {rows_move(rows, vec3s_step(position, normal, floats_splat(map->cell)))};
    r.at.z = floats_clamp(r.at.z, -1e6f, 1e6f);
    Floats blocker = blocker_height(map, r.at);
    wanted &= blocker > floats_positive(r.at.z);
    if (!mask_bits(wanted)) return floats_splat(1);

    Vec3s facing = rows_turn(rows, normal);
    Floats slope = -map->cell_height * map->cell_height / facing.z;
    r.per_x = floats_clamp(facing.x * slope, -6 * map->cell_height, 6 * map->cell_height);
    r.per_y = floats_clamp(facing.y * slope, -6 * map->cell_height, 6 * map->cell_height);
    Floats blur = floats_clamp((blocker - r.at.z) * map->spread, 1, 1e30f);
    Floats lod = floats_select(wanted, floats_clamp(floats_octave(blur), 0, map->level_count - 1), floats_splat(-1));
    Floats cover = {0};
    for (int level = 0; mask_bits(lod > (float)level - 1); level++) {
        Floats weight = floats_positive(1 - floats_abs(lod - (float)level));
        if (mask_bits(weight > 0))
            cover += weight * (level == 0 ? level_cover(map, 0, &r, true) : level_cover(map, level, &r, false));
    }
    return floats_positive(1 - cover * (1.0f / SHADOW_FULL));
}
