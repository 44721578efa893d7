// Cube maps. One is a volume of six square slices: the faces +X, -X, +Y, -Y, +Z and -Z, each with its top row
// first, as OpenGL, Vulkan and Direct3D all lay them out.
#pragma once

#include "base/axes.h"
#include "volume/volume.h"

enum { CUBE_FACES = 6 };

// Each gives an axis of space and the way along it.
typedef struct {
    struct {
        int axis, sign;
    } outwards, rightwards, downwards;
} CubeFace;

static const CubeFace CUBE_FACE_AXES[CUBE_FACES] = {
    {{AXIS_X, 1}, {AXIS_Z, -1}, {AXIS_Y, -1}}, {{AXIS_X, -1}, {AXIS_Z, 1}, {AXIS_Y, -1}},
    {{AXIS_Y, 1}, {AXIS_X, 1}, {AXIS_Z, 1}},   {{AXIS_Y, -1}, {AXIS_X, 1}, {AXIS_Z, -1}},
    {{AXIS_Z, 1}, {AXIS_X, 1}, {AXIS_Y, -1}},  {{AXIS_Z, -1}, {AXIS_X, -1}, {AXIS_Y, -1}},
};

// A face runs from -1 to 1 with its samples at the texels' centres, and z counts the faces.
static inline void cube_set_box(Volume *faces) {
    for (int axis = 0; axis < 2; axis++) {
        faces->to[axis] = 1 - 1.0 / faces->size[axis];
        faces->from[axis] = -faces->to[axis];
    }
    faces->from[AXIS_Z] = 0, faces->to[AXIS_Z] = CUBE_FACES - 1;
}
