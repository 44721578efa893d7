// Flat-sided shapes, centred on the origin.
#pragma once

#include "mesh/mesh.h"

enum { BOX_MAX_SEGMENTS = 32 };

typedef struct {
    Vec3 size;
    float bevel;  // the radius of the edges
    int segments; // from a face to the middle of its bevel
} Box;

// Each face holds the whole of a texture.
Mesh *box_build(const Box *box, Error *error);
// Level, and facing up.
Mesh *box_plane(float width, float depth, Error *error);
