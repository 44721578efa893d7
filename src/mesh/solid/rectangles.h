// Merges the faces of blocks into rectangles, greedily. Private to src/mesh/solid.
#pragma once

#include "image/color.h"
#include "mesh/solid/job.h"

// In blocks, along its plane's two axes.
typedef struct {
    uint16_t u, v, width, height;
    Color color;
} Rectangle;

// The rectangles in one plane that face one way.
typedef struct {
    Direction facing;
    int plane;
    size_t first, count;                 // among the job's rectangles
    uint64_t vertices, triangles;        // how many they need
    size_t first_vertex, first_triangle; // in the mesh
} RectangleGroup;

static inline int u_axis(Direction facing) { return facing / 2 == AXIS_X ? AXIS_Y : AXIS_X; }
static inline int v_axis(Direction facing) { return facing / 2 == AXIS_Z ? AXIS_Y : AXIS_Z; }

int rectangles_group_count(const SolidJob *job);
// Uses up the pieces' BlockFaces, and fills the job's rectangles and groups.
bool rectangles_merge(SolidJob *job, Error *error);
