// Cube maps. One is a volume of six square slices: the faces +X, -X, +Y, -Y, +Z and -Z, each with its top row
// first, as OpenGL, Vulkan and Direct3D all lay them out.
#pragma once

#include "base/axes.h"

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
