// One slab of a smooth solid, while it is being made. Private to src/mesh/solid.
#pragma once

#include "mesh/solid/sweep.h"

// It faces along its edge, from solid to air, or out through its wall.
typedef struct {
    float position[3];
    uint8_t facing;   // a Direction
    bool is_on_slope; // so the field's gradient gives a better normal
} DraftVertex;

typedef struct {
    SolidJob *job;
    SolidWorker *worker;
    Piece piece; // only the counts
    // The vertex on the edge that leaves each sample along each axis, for an even slice and then an odd one.
    // Only the edges that cross the surface are set.
    uint32_t *crossings;
    size_t columns, area;
} Draft;

static inline uint32_t *draft_crossings(const Draft *draft, int i, int j, int k) {
    return draft->crossings + 3 * ((k & 1) * draft->area + j * draft->columns + i);
}

static inline DraftVertex *draft_vertices(const Draft *draft) { return draft->worker->items.data; }

// Makes room for this many more.
static inline bool draft_reserve(Draft *draft, size_t vertices, size_t triangles) {
    SolidWorker *own = draft->worker;
    vertices += draft->piece.item_count;
    triangles += draft->piece.triangle_count;
    return (vertices <= own->items.bytes / sizeof(DraftVertex) ||
            buffer_reserve(&own->items, vertices, sizeof(DraftVertex), &own->error)) &&
           (triangles <= own->indices.bytes / sizeof(uint32_t[3]) ||
            buffer_reserve(&own->indices, triangles, sizeof(uint32_t[3]), &own->error));
}

// Gives its number.
static inline uint32_t draft_add_vertex(Draft *draft, DraftVertex vertex) {
    draft_vertices(draft)[draft->piece.item_count] = vertex;
    return (uint32_t)draft->piece.item_count++;
}

// Gives the place for their indices.
static inline uint32_t *draft_add_triangles(Draft *draft, int count) {
    uint32_t *indices = (uint32_t *)draft->worker->indices.data + 3 * draft->piece.triangle_count;
    draft->piece.triangle_count += count;
    return indices;
}
