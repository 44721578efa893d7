#include "mesh/closure.h"

#include <stdlib.h>
#include <string.h>

#include "base/cancel.h"
#include "base/memory.h"

static size_t hash_of(Vec3 position) {
    uint32_t bits[3];
    memcpy(bits, &(Vec3){position.x + 0.0F, position.y + 0.0F, position.z + 0.0F}, sizeof bits); // -0 is 0
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) hash = (hash ^ hash >> 29 ^ bits[axis]) * 0x9e3779b97f4a7c15U;
    return hash >> 24;
}

uint32_t *weld_firsts(const Vec3 *positions, const Vec3 *normals, int count, Error *error) {
    size_t slot_count = 2 * (size_t)count + 1;
    uint32_t *slots =
        memory_zeroed(slot_count, sizeof *slots, error); // an open-addressed set, counting from 1
    uint32_t *firsts = slots ? memory_alloc(count, sizeof *firsts, error) : NULL;
    for (uint32_t i = 0; firsts && i < (uint32_t)count; i++) {
        size_t hash = hash_of(positions[i]) + (normals ? 3 * hash_of(normals[i]) : 0);
        for (size_t at = hash % slot_count;; at = (at + 1) % slot_count) {
            if (!slots[at]) slots[at] = i + 1;
            uint32_t first = firsts[i] = slots[at] - 1;
            if (first == i || (vec3_equal(positions[first], positions[i]) &&
                               (!normals || vec3_equal(normals[first], normals[i]))))
                break;
        }
    }
    memory_free(slots);
    return firsts;
}

bool weld(Welded *welded, const Mesh *mesh, Error *error) {
    uint32_t *firsts = weld_firsts(welded->positions, NULL, mesh->vertex_count, error);
    welded->indices = firsts ? memory_alloc(mesh->triangle_count, sizeof(uint32_t[3]), error) : NULL;
    welded->vertex_count = mesh->vertex_count;
    welded->triangle_count = 0;
    for (size_t i = 0; welded->indices && i < (size_t)3 * mesh->triangle_count; i += 3) {
        uint32_t a = firsts[mesh->indices[i]], b = firsts[mesh->indices[i + 1]],
                 c = firsts[mesh->indices[i + 2]];
        if (a != b && b != c && c != a)
            mesh_put_triangle(welded->indices + (size_t)3 * welded->triangle_count++, a, b, c);
    }
    memory_free(firsts);
    return welded->indices && cancel_poll(error);
}

// An edge is filed under its lower vertex.
static HalfEdge half_edge_at(const Welded *welded, size_t corner, uint32_t *lower) {
    uint32_t from = welded->indices[corner], to = welded->indices[corner_after(corner)];
    *lower = from < to ? from : to;
    return (HalfEdge){from < to ? to : from, (uint32_t)corner};
}

static int by_higher_vertex(const void *first, const void *second) {
    const HalfEdge *a = first, *b = second;
    if (a->higher != b->higher) return a->higher > b->higher ? 1 : -1;
    return (a->corner > b->corner) - (a->corner < b->corner);
}

static void visit_edges_of_vertex(HalfEdge *halves, size_t count, EdgeVisitor *visit, void *context) {
    qsort(halves, count, sizeof *halves, by_higher_vertex);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && halves[end].higher == halves[first].higher) end++;
        visit(context, halves + first, end - first);
    }
}

bool welded_visit_edges(const Welded *welded, EdgeVisitor *visit, void *context, Error *error) {
    if (welded->triangle_count > WELDED_MAX_TRIANGLES)
        return error_set(error, "a solid may have at most %d triangles", WELDED_MAX_TRIANGLES);
    size_t corners = (size_t)3 * welded->triangle_count, vertices = welded->vertex_count;
    size_t *starts = memory_zeroed(vertices + 1, sizeof *starts, error);
    HalfEdge *halves = starts ? memory_alloc(corners, sizeof *halves, error) : NULL;
    bool allocated = halves != NULL;
    if (allocated) {
        uint32_t lower;
        for (size_t i = 0; i < corners; i++) half_edge_at(welded, i, &lower), starts[lower]++;
        for (size_t i = 0; i < vertices; i++) starts[i + 1] += starts[i];
        for (size_t i = 0; i < corners; i++) {
            HalfEdge half = half_edge_at(welded, i, &lower);
            halves[--starts[lower]] = half;
        }
        for (size_t i = 0; i < vertices && cancel_reason() == CANCEL_NONE; i++)
            visit_edges_of_vertex(halves + starts[i], starts[i + 1] - starts[i], visit, context);
    }
    memory_free(starts);
    memory_free(halves);
    return allocated && cancel_poll(error);
}

typedef struct {
    const Welded *welded;
    size_t open;
} Tally;

static void count_if_open(void *context, const HalfEdge *halves, size_t count) {
    Tally *tally = context;
    size_t rising = 0;
    for (size_t i = 0; i < count; i++) rising += half_edge_rises(tally->welded, halves[i]);
    tally->open += 2 * rising != count;
}

bool welded_count_open_edges(const Welded *welded, size_t *open, Error *error) {
    Tally tally = {welded};
    bool counted = welded_visit_edges(welded, count_if_open, &tally, error);
    *open = tally.open;
    return counted;
}
