// The directions from which light is baked into a solid: through a cube's six faces, and its eight corners.
#pragma once

#include "mesh/mesh.h"

enum { DIRECTION_COUNT = 14, LANES = 16 };

// Towards the light, along x, y and z.
static const float DIRECTIONS[3][LANES] = {
    {-1, 1, 0, 0, 0, 0, -1, 1, -1, 1, -1, 1, -1, 1},
    {0, 0, -1, 1, 0, 0, -1, -1, 1, 1, -1, -1, 1, 1},
    {0, 0, 0, 0, -1, 1, -1, -1, -1, -1, 1, 1, 1, 1},
};

// What brings a direction to a length of 1.
static inline float light_scale(int direction) { return direction < 6 ? 1 : 0.57735F; }

// 0 for a light behind the surface.
static inline float light_cosine(int direction, Vec3 normal) {
    float cosine = (DIRECTIONS[0][direction] * normal.x + DIRECTIONS[1][direction] * normal.y +
                    DIRECTIONS[2][direction] * normal.z) *
                   light_scale(direction);
    return cosine > 0 ? cosine : 0;
}

// Without the light that has bounced, a deep cave would be black.
static inline float light_with_bounce(float direct) {
    const float least = 0.06F;
    return 1 - (1 - least) * (1 - direct);
}
