#include "mesh/simplify.h"

#include <limits.h>

#include "base/memory.h"
#include "mesh/tin.h"

// Gives how many samples are kept.
static int number_vertices(const Tin *tin, int *vertex_of, int samples) {
    for (int i = 0; i < samples; i++) vertex_of[i] = -1;
    for (int i = 0; i < tin->count; i++)
        for (int k = 0; k < 3; k++) vertex_of[tin_corners(tin, i)[k]] = 0;
    int count = 0;
    for (int i = 0; i < samples; i++)
        if (vertex_of[i] == 0) vertex_of[i] = count++;
    return count;
}

static void copy_vertex(Mesh *mesh, int to, const Mesh *full, int from) {
    mesh->positions[to] = full->positions[from];
    mesh->normals[to] = full->normals[from];
    if (full->colors) mesh->colors[to] = full->colors[from];
    if (full->texcoords) mesh->texcoords[to] = full->texcoords[from];
    if (full->occlusion) mesh->occlusion[to] = full->occlusion[from];
}

static Mesh *assemble(const Tin *tin, const Mesh *full, Skirt skirt, bool surface, int *vertex_of,
                      Error *error) {
    int samples = tin->goal.width * tin->goal.height, vertices = number_vertices(tin, vertex_of, samples);
    int triangles = surface ? tin->count : 0;
    skirt.vertex_of = vertex_of;
    skirt.rim_count = tin->rim_count + 4;
    Mesh *mesh = mesh_new(vertices + skirt_vertex_count(&skirt), triangles + skirt_triangle_count(&skirt),
                          mesh_extras(full), error);
    if (!mesh) return NULL;
    for (int i = 0; i < samples; i++)
        if (vertex_of[i] >= 0) copy_vertex(mesh, vertex_of[i], full, i);
    for (int i = 0; i < triangles; i++)
        for (int k = 0; k < 3; k++) mesh->indices[(size_t)3 * i + k] = vertex_of[tin_corners(tin, i)[k]];
    if (skirt.strata->count > 0) skirt_build(&skirt, mesh, vertices, triangles);
    return mesh_finished(mesh, error);
}

Mesh *terrain_simplify(const Terrain *terrain, const Mesh *full, Skirt skirt, Error *error) {
    const Grid *grid = terrain->field.grid;
    TinGoal goal = {full->positions,
                    grid->width,
                    grid->height,
                    terrain->error,
                    terrain->triangles > 0 ? terrain->triangles : INT_MAX,
                    skirt_triangle_count(&skirt) / (skirt.rim_count - 4)};
    Tin tin;
    int *vertex_of = tin_build(&tin, goal, error) ? memory_alloc(grid_count(grid), sizeof(int), error) : NULL;
    Mesh *mesh = vertex_of ? assemble(&tin, full, skirt, terrain->surface, vertex_of, error) : NULL;
    memory_free(vertex_of);
    tin_release(&tin);
    return mesh;
}
