#include "mesh/combine.h"

#include <limits.h>
#include <string.h>

#include "base/cancel.h"
#include "mesh/origin.h"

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

// Each part's positions are measured from that part's origin. This measures them from one that suits the
// whole.
static void share_origin(Mesh *whole, const Mesh *const *parts, int count) {
    Extent extent = EXTENT_EMPTY;
    double point[3];
    for (int part = 0, vertex = 0; part < count; part++)
        for (int i = 0; i < parts[part]->vertex_count; i++, vertex++) {
            mesh_locate(parts[part], whole->positions[vertex], point);
            extent_include(&extent, point);
        }
    double origin[3];
    origin_for(extent, origin);
    for (int part = 0, vertex = 0; part < count; part++)
        for (int i = 0; i < parts[part]->vertex_count; i++, vertex++) {
            mesh_locate(parts[part], whole->positions[vertex], point);
            whole->positions[vertex] = (Vec3){(float)(point[0] - origin[0]), (float)(point[1] - origin[1]),
                                              (float)(point[2] - origin[2])};
        }
    memcpy(whole->origin, origin, sizeof origin);
}

Mesh *mesh_merge(const Mesh *const *parts, int count, Error *error) {
    Mesh *whole = copy_parts(parts, count, 0, error);
    bool any_origin = false;
    for (int i = 0; i < count; i++) any_origin |= mesh_has_origin(parts[i]);
    if (whole && any_origin) share_origin(whole, parts, count);
    return whole ? mesh_finished(whole, error) : NULL;
}

// The positions have been scaled and turned, but not moved.
static void move_origin(Mesh *moved, const double from[3], const Affine *affine, const double position[3]) {
    const Vec3 axes[] = {affine->x, affine->y, affine->z};
    memcpy(moved->origin, position, sizeof moved->origin);
    for (int i = 0; i < 3; i++) {
        moved->origin[0] += from[i] * axes[i].x;
        moved->origin[1] += from[i] * axes[i].y;
        moved->origin[2] += from[i] * axes[i].z;
    }
    share_origin(moved, (const Mesh *[]){moved}, 1);
}

Mesh *mesh_transform(const Mesh *mesh, Placement placement, const double position[3], Error *error) {
    Vec3 scale = placement.scale;
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        error_set(error, "a mesh cannot be scaled by 0");
        return NULL;
    }
    Mesh *moved = copy_parts(&mesh, 1, 0, error);
    if (!moved) return NULL;
    if (mesh_has_origin(mesh)) placement.position = (Vec3){0};
    Affine for_points = placement_affine(placement);
    float least = fminf(fabsf(scale.x), fminf(fabsf(scale.y), fabsf(scale.z)));
    placement.scale = (Vec3){least / scale.x, least / scale.y, least / scale.z};
    Affine for_normals = placement_affine(placement);
    for (int i = 0; i < mesh->vertex_count; i++) {
        moved->positions[i] = affine_point(&for_points, mesh->positions[i]);
        moved->normals[i] = vec3_unit(affine_direction(&for_normals, mesh->normals[i]));
    }
    if (mesh_has_origin(mesh)) move_origin(moved, mesh->origin, &for_points, position);
    bool mirrored = (scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0);
    for (size_t i = 0; mirrored && i < (size_t)3 * mesh->triangle_count; i += 3)
        mesh_put_triangle(moved->indices + i, mesh->indices[i], mesh->indices[i + 2], mesh->indices[i + 1]);
    return mesh_finished(moved, error);
}

Mesh *mesh_copy(const Mesh *mesh, unsigned extras, Error *error) {
    Mesh *copy = copy_parts(&mesh, 1, extras, error);
    if (copy) memcpy(copy->origin, mesh->origin, sizeof mesh->origin);
    return copy;
}

Mesh *mesh_paint(const Mesh *mesh, Color color, Error *error) {
    Mesh *painted = mesh_copy(mesh, MESH_COLORS, error);
    if (!painted) return NULL;
    Vec3 linear = color_to_linear(color);
    for (int i = 0; i < painted->vertex_count; i++) painted->colors[i] = linear;
    return mesh_finished(painted, error);
}
