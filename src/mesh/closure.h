// Whether a mesh is watertight, judged by positions alone, as a slicer judges it.
#pragma once

#include "mesh/mesh.h"

typedef struct {
    const Vec3 *positions; // one for each of the mesh's vertices; set by the caller
    int vertex_count, triangle_count;
    uint32_t *indices; // for the caller to free
} Welded;

// Gives vertices at one position one index, and drops the triangles that collapse.
bool weld(Welded *welded, const Mesh *mesh, Error *error);
// Counts the edges that are run more often in one direction than in the other.
bool welded_count_open_edges(const Welded *welded, size_t *open, Error *error);
