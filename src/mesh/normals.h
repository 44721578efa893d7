// Normals for a mesh that came without them.
#pragma once

#include "mesh/mesh.h"

// Gives each vertex the mean of its triangles' normals, weighted by area. Call it after mesh_finish.
void normals_from_triangles(Mesh *mesh);
