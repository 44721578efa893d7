// Reads the occlusion volume: how much of the ambient light a point receives.
#pragma once

#include "render/occlusion.h"
#include "render/quads.h"

// A level is read this many of its cells above the surface, where the blur of the surface itself has all but
// died away. Solidity well under the threshold, as what remains of it is, hardly counts.
#define VOXEL_STANDOFF 2.0f
#define VOXEL_THRESHOLD 0.07f

SIMD_INLINE Floats voxel_corner(Floats left, Floats right, Floats x, int corner) {
    return floats_mix(floats_from_ints((Ints)left >> 8 * corner & 255), floats_from_ints((Ints)right >> 8 * corner & 255), x);
}

// `at` is in the level's own cells.
SIMD_INLINE Floats voxel_solidity(const VoxelLevel *level, Vec3s at) {
    at = (Vec3s){at.x + (VOXEL_BORDER - 0.5f), at.y + (VOXEL_BORDER - 0.5f), at.z + (VOXEL_BORDER - 0.5f)};
    Ints inside = (at.x > 0) & (at.x < (float)level->width - 1) & (at.y > 0) & (at.y < (float)level->depth - 1) &
                  (at.z > 0) & (at.z < (float)level->height - 1);
    if (!mask_bits(inside)) return floats_splat(0);
    Floats x, z, y;
    Ints column = floats_split(floats_where(inside, at.x), &x), row = floats_split(floats_where(inside, at.y), &z);
    Ints layer = floats_split(floats_where(inside, at.z), &y);
    Quads q = quads_gather_at(level->corners, (layer * level->depth + row) * level->width + column);
    return floats_mix(floats_mix(voxel_corner(q.x, q.y, x, 0), voxel_corner(q.x, q.y, x, 1), z),
                      floats_mix(voxel_corner(q.x, q.y, x, 2), voxel_corner(q.x, q.y, x, 3), z), y);
}

// `rows` take `position` into the volume.
SIMD_INLINE Floats occlusion_openness(const Volume *volume, const FloatRow rows[3], Vec3s position, Vec3s normal) {
    static const float WEIGHTS[OCCLUSION_LEVELS] = {0.55f, 0.6f, 0.8f};
    Vec3s at = rows_move(rows, position);
    Vec3s standoff = vec3s_scale((Vec3s){normal.x, normal.z, normal.y}, floats_splat(VOXEL_STANDOFF));
    Floats open = floats_splat(1);
#pragma GCC unroll 3
    for (int i = 0; i < OCCLUSION_LEVELS; i++) {
        Floats solid = voxel_solidity(&volume->levels[i], vec3s_step(standoff, at, floats_splat(1.0f / (float)(1 << i)))) * (1.0f / VOXEL_SOLID);
        open *= 1 - WEIGHTS[i] * solid * solid / (solid + VOXEL_THRESHOLD);
    }
    return open;
}
