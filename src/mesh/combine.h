// New meshes from old ones.
#pragma once

#include "image/color.h"
#include "mesh/mesh.h"
#include "mesh/placement.h"

// Has every extra that any part has; the parts without it get white, (0, 0) or no occlusion.
Mesh *mesh_merge(const Mesh *const *parts, int count, Error *error);
// `position` is the placement's before it was rounded to floats, which a mesh far from zero needs.
Mesh *mesh_transform(const Mesh *mesh, Placement placement, const double position[3], Error *error);
Mesh *mesh_paint(const Mesh *mesh, Color color, Error *error);
// A copy with any more MeshExtras, for the caller to change and then finish.
Mesh *mesh_copy(const Mesh *mesh, unsigned extras, Error *error);
