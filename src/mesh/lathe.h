// Surfaces turned round the Y axis.
#pragma once

#include "mesh/mesh.h"
#include "mesh/profile.h"

enum { LATHE_MAX_POINTS = 1024, LATHE_MAX_SEGMENTS = 1024, LATHE_MAX_SMOOTH = 64 };

typedef struct {
    const ProfilePoint *points; // the surface faces outwards where they climb
    int point_count;
    int segments;
    int smooth; // steps from one point to the next
    bool occlusion;
} Lathe;

// Texture u starts at the back (-Z) and runs to the right as seen from outside; v runs from 1 to 0.
Mesh *lathe_build(const Lathe *lathe, Error *error);

Mesh *lathe_sphere(double radius, int segments, Error *error);
// Stands on the origin.
Mesh *lathe_cone(double radius, double top_radius, double height, int segments, Error *error);
