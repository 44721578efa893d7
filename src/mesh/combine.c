#include "mesh/combine.h"

#include <limits.h>
#include <string.h>

#include "base/cancel.h"

static void copy_part(Mesh *whole, const Mesh *part, int first_vertex, int first_triangle) {
    memcpy(whole->positions + first_vertex, part->positions, part->vertex_count * sizeof(Vec3));
    memcpy(whole->normals + first_vertex, part->normals, part->vertex_count * sizeof(Vec3));
    for (int i = 0, to = first_vertex; i < part->vertex_count; i++, to++) {
        if (whole->colors) whole->colors[to] = part->colors ? part->colors[i] : (Vec3){1, 1, 1};
        if (whole->texcoords) whole->texcoords[to] = part->texcoords ? part->texcoords[i] : (TexCoord){0};
        if (whole->occlusion) whole->occlusion[to] = part->occlusion ? part->occlusion[i] : 1;
    }
    uint32_t *indices = whole->indices + (size_t)3 * first_triangle;
    for (size_t i = 0; i < (size_t)3 * part->triangle_count; i++)
        indices[i] = part->indices[i] + first_vertex;
}

// The result is not yet finished.
static Mesh *copy_parts(const Mesh *const *parts, int count, unsigned extras, Error *error) {
    int64_t vertices = 0, triangles = 0;
    for (int i = 0; i < count; i++) {
        vertices += parts[i]->vertex_count;
        triangles += parts[i]->triangle_count;
        extras |= mesh_extras(parts[i]);
    }
    if (vertices > INT_MAX || triangles > INT_MAX) {
        error_set(error, "a mesh holds at most %d vertices, and as many triangles", INT_MAX);
        return NULL;
    }
    Mesh *whole = mesh_new((int)vertices, (int)triangles, extras, error);
    for (int i = 0, vertex = 0, triangle = 0; whole && i < count; i++) {
        if (!cancel_poll(error)) {
            mesh_free(whole);
            return NULL;
        }
        copy_part(whole, parts[i], vertex, triangle);
        vertex += parts[i]->vertex_count;
        triangle += parts[i]->triangle_count;
    }
    return whole;
}

Mesh *mesh_merge(const Mesh *const *parts, int count, Error *error) {
    Mesh *whole = copy_parts(parts, count, 0, error);
    return whole ? mesh_finished(whole, error) : NULL;
}

Mesh *mesh_transform(const Mesh *mesh, Placement placement, Error *error) {
    Vec3 scale = placement.scale;
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        error_set(error, "a mesh cannot be scaled by 0");
        return NULL;
    }
    Mesh *moved = copy_parts(&mesh, 1, 0, error);
    if (!moved) return NULL;
    Affine for_points = placement_affine(placement);
    float least = fminf(fabsf(scale.x), fminf(fabsf(scale.y), fabsf(scale.z)));
    placement.scale = (Vec3){least / scale.x, least / scale.y, least / scale.z};
    Affine for_normals = placement_affine(placement);
    for (int i = 0; i < mesh->vertex_count; i++) {
        moved->positions[i] = affine_point(&for_points, mesh->positions[i]);
        moved->normals[i] = vec3_unit(affine_direction(&for_normals, mesh->normals[i]));
    }
    bool mirrored = (scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0);
    for (size_t i = 0; mirrored && i < (size_t)3 * mesh->triangle_count; i += 3)
        mesh_put_triangle(moved->indices + i, mesh->indices[i], mesh->indices[i + 2], mesh->indices[i + 1]);
    return mesh_finished(moved, error);
}

Mesh *mesh_paint(const Mesh *mesh, Color color, Error *error) {
    Mesh *painted = copy_parts(&mesh, 1, MESH_COLORS, error);
    if (!painted) return NULL;
    Vec3 linear = color_to_linear(color);
    for (int i = 0; i < painted->vertex_count; i++) painted->colors[i] = linear;
    return mesh_finished(painted, error);
}
