#include "mesh/displace.h"

#include <string.h>

#include "base/cancel.h"
#include "base/memory.h"
#include "mesh/closure.h"
#include "mesh/combine.h"
#include "mesh/normals.h"

// `places` and `twins` give each vertex the first one with its position, and with its normal too.
static void move_vertices(Mesh *moved, const Mesh *mesh, const double *distances, const uint32_t *places,
                          const uint32_t *twins) {
    Vec3 *directions = memset(moved->normals, 0, mesh->vertex_count * sizeof(Vec3));
    for (uint32_t i = 0; i < (uint32_t)mesh->vertex_count; i++)
        if (twins[i] == i) directions[places[i]] = vec3_add(directions[places[i]], mesh->normals[i]);
    for (int i = 0; i < mesh->vertex_count; i++) {
        Vec3 from = mesh->positions[i], along = vec3_unit(directions[places[i]]);
        double distance = distances[places[i]];
        moved->positions[i] =
            (Vec3){(float)(from.x + distance * along.x), (float)(from.y + distance * along.y),
                   (float)(from.z + distance * along.z)};
    }
}

// The triangles lend their corners to the first of each set of twins, whose normal the others then take.
static void renew_normals(Mesh *moved, const Mesh *mesh, const uint32_t *twins) {
    size_t corners = (size_t)3 * mesh->triangle_count;
    for (size_t i = 0; i < corners; i++) moved->indices[i] = twins[mesh->indices[i]];
    normals_from_triangles(moved);
    for (int i = 0; i < mesh->vertex_count; i++) moved->normals[i] = moved->normals[twins[i]];
    memcpy(moved->indices, mesh->indices, corners * sizeof *mesh->indices);
}

Mesh *mesh_displace(const Mesh *mesh, const double *distances, Error *error) {
    for (int i = 0; i < mesh->vertex_count; i++)
        if (!(fabs(distances[i]) < 1e30)) {
            error_set(error, "displace: the field has no finite value at vertex %d", i + 1);
            return NULL;
        }
    uint32_t *places = weld_firsts(mesh->positions, NULL, mesh->vertex_count, error);
    uint32_t *twins = places ? weld_firsts(mesh->positions, mesh->normals, mesh->vertex_count, error) : NULL;
    Mesh *moved = twins && cancel_poll(error) ? mesh_copy(mesh, 0, error) : NULL;
    if (moved) {
        move_vertices(moved, mesh, distances, places, twins);
        moved = mesh_finished(moved, error);
    }
    if (moved) renew_normals(moved, mesh, twins);
    memory_free(places);
    memory_free(twins);
    return moved;
}
