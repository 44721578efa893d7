#include "mesh/normals.h"

#include <string.h>

void normals_from_triangles(Mesh *mesh) {
    memset(mesh->normals, 0, mesh->vertex_count * sizeof(Vec3));
    // Areas are taken at the scale of the whole, or their squares would leave the range of a float.
    Vec3 size = vec3_sub(mesh->high, mesh->low);
    float scale = 1 / fmaxf(size.x, fmaxf(size.y, size.z));
    for (size_t i = 0; i < (size_t)mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->indices + 3 * i;
        Vec3 first = mesh->positions[corners[0]];
        Vec3 area = vec3_cross(vec3_scale(vec3_sub(mesh->positions[corners[1]], first), scale),
                               vec3_scale(vec3_sub(mesh->positions[corners[2]], first), scale));
        for (int k = 0; k < 3; k++) mesh->normals[corners[k]] = vec3_add(mesh->normals[corners[k]], area);
    }
    for (int i = 0; i < mesh->vertex_count; i++) mesh->normals[i] = vec3_unit(mesh->normals[i]);
}
