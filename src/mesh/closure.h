// Whether a mesh is watertight, judged by positions alone, as a slicer judges it.
#pragma once

#include "mesh/mesh.h"

typedef struct {
    const Vec3 *positions; // one for each of the mesh's vertices; set by the caller
    int vertex_count, triangle_count;
    uint32_t *indices; // for the caller to free
} Welded;

// For each vertex, the first that has its position, and its normal too unless `normals` is NULL. Free them
// with memory_free.
uint32_t *weld_firsts(const Vec3 *positions, const Vec3 *normals, int count, Error *error);
// Gives vertices at one position one index, and drops the triangles that collapse.
bool weld(Welded *welded, const Mesh *mesh, Error *error);
// Counts the edges that are run more often in one direction than in the other.
bool welded_count_open_edges(const Welded *welded, size_t *open, Error *error);

enum { WELDED_MAX_TRIANGLES = 1 << 29 };

// A corner is a place in `indices`.
static inline size_t corner_after(size_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

// A triangle's side, from one of its corners to the next.
typedef struct {
    uint32_t higher; // of its two vertices' numbers
    uint32_t corner;
} HalfEdge;

static inline bool half_edge_rises(const Welded *welded, HalfEdge half) {
    return welded->indices[half.corner] != half.higher;
}

// Is given all the sides that lie along one edge.
typedef void EdgeVisitor(void *context, const HalfEdge *halves, size_t count);
bool welded_visit_edges(const Welded *welded, EdgeVisitor *visit, void *context, Error *error);
