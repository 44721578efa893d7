#include "mesh/water.h"

#include "grid/stats.h"

// The water stops just short of the terrain's edge, so that the two never fight for a pixel.
#define INSET 0.9995F

// Adds a quad whose corners run counter-clockwise. The mesh's counts say how much of it is filled so far.
static void add_face(Mesh *mesh, const Vec3 corners[4], Vec3 normal) {
    int first = mesh->vertex_count;
    for (int i = 0; i < 4; i++) {
        mesh->positions[first + i] = (Vec3){corners[i].x * INSET, corners[i].y, corners[i].z * INSET};
        mesh->normals[first + i] = normal;
    }
    mesh_put_quad(mesh->indices + (size_t)3 * mesh->triangle_count, first, first + 1, first + 2, first + 3);
    mesh->vertex_count += 4;
    mesh->triangle_count += 2;
}

// Where the ground between a wet point and a dry one comes out of the water.
static Vec3 shore(Vec3 wet, Vec3 dry, float surface) {
    Vec3 point = vec3_add(wet, vec3_scale(vec3_sub(dry, wet), (surface - wet.y) / (dry.y - wet.y)));
    return (Vec3){point.x, surface, point.z};
}

static void add_cut(Mesh *mesh, Vec3 left, Vec3 right, float surface, Vec3 normal) {
    if (!isfinite(left.y) || !isfinite(right.y) || (left.y >= surface && right.y >= surface)) return;
    if (left.y > surface) left = shore(right, left, surface);
    if (right.y > surface) right = shore(left, right, surface);
    add_face(mesh, (Vec3[]){{left.x, surface, left.z}, left, right, {right.x, surface, right.z}}, normal);
}

// A void lies level with the lowest sample, as it does above a skirt. `*lowest` is NaN until one has needed
// it.
static Vec3 ground_at(const Heightfield *field, int column, int row, float *lowest) {
    Vec3 point = heightfield_point(field, column, row);
    if (isfinite(point.y)) return point;
    if (isnan(*lowest)) {
        GridStats stats = grid_stats(field->grid);
        float low = fminf((float)stats.min * field->height, (float)stats.max * field->height);
        *lowest = stats.count > 0 ? low : INFINITY;
    }
    return (Vec3){point.x, *lowest, point.z};
}

Mesh *water_build(const Water *water, Error *error) {
    const Heightfield *field = &water->field;
    if (!heightfield_check(field, error)) return NULL;
    int most_faces = heightfield_rim_count(field);
    Mesh *mesh = mesh_new(4 * most_faces, 2 * most_faces, 0, error);
    if (!mesh) return NULL;
    mesh->vertex_count = mesh->triangle_count = 0;

    float surface = water->level * field->height, lowest = NAN;
    Vec3 corners[4];
    for (int number = 0; number < 4; number++) {
        HeightfieldSide side = heightfield_side(field, number);
        Vec3 left = ground_at(field, side.column, side.row, &lowest);
        corners[number] = (Vec3){left.x, surface, left.z};
        for (int i = 1; water->sides && i < side.count; i++) {
            Vec3 right =
                ground_at(field, side.column + i * side.column_step, side.row + i * side.row_step, &lowest);
            add_cut(mesh, left, right, surface, side.normal);
            left = right;
        }
    }
    add_face(mesh, corners, (Vec3){0, 1, 0});
    return mesh_finished(mesh, error);
}
