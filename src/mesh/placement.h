// Scaling, rotating and moving, and the matrix that does all three.
#pragma once

#include "base/vec3.h"

// Applied in this order. The rotation is in degrees about X, then Y, then Z.
typedef struct {
    Vec3 scale, rotation, position;
} Placement;

#define PLACEMENT_NONE ((Placement){.scale = {1, 1, 1}})

// Where the three axes and the origin end up.
typedef struct {
    Vec3 x, y, z, origin;
} Affine;

Affine placement_affine(Placement placement);

static inline Vec3 affine_direction(const Affine *affine, Vec3 v) {
    return vec3_add(vec3_add(vec3_scale(affine->x, v.x), vec3_scale(affine->y, v.y)),
                    vec3_scale(affine->z, v.z));
}

static inline Vec3 affine_point(const Affine *affine, Vec3 p) {
    return vec3_add(affine_direction(affine, p), affine->origin);
}
