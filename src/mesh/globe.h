// A sphere made from a cube, which has no poles and no seam.
#pragma once

#include "mesh/mesh.h"

enum { GLOBE_MAX_SEGMENTS = 2048 };

// `segments` is along an edge of the cube. Each spans the same angle, so the vertices are evenly spread.
Mesh *globe_build(double radius, int segments, Error *error);
