// Moves a mesh's vertices along their normals.
#pragma once

#include "mesh/mesh.h"

// `distances` has one for each vertex. Vertices at one position move together, so a closed mesh stays closed.
// The new normals come from the triangles: smooth across a seam, and sharp where they were sharp.
Mesh *mesh_displace(const Mesh *mesh, const double *distances, Error *error);
