#include "mesh/skirt.h"

typedef struct {
    const Skirt *skirt;
    Mesh *mesh;
    int vertex;
    uint32_t *indices;
    int levels; // vertices from the top of a wall to its foot
    Vec3 colors[TERRAIN_MAX_STRATA];
} Builder;

static int level_count(const Skirt *skirt) { return skirt->strata->count > 2 ? skirt->strata->count : 2; }

int skirt_vertex_count(const Skirt *skirt) {
    if (skirt->strata->count == 0) return 0;
    int rim = skirt->rim_count;
    return rim * level_count(skirt) + (skirt->closed ? rim + 1 : 0);
}

int skirt_triangle_count(const Skirt *skirt) {
    if (skirt->strata->count == 0) return 0;
    return (skirt->rim_count - 4) * (2 * (level_count(skirt) - 1) + skirt->closed);
}

// `above` is the surface's vertex whose texture coordinates this one shares.
static int add_vertex(Builder *builder, Vec3 position, Vec3 normal, int level, int above) {
    Mesh *mesh = builder->mesh;
    int vertex = builder->vertex++;
    mesh->positions[vertex] = position;
    mesh->normals[vertex] = normal;
    if (mesh->colors) mesh->colors[vertex] = builder->colors[level];
    if (mesh->texcoords) mesh->texcoords[vertex] = mesh->texcoords[above];
    if (mesh->occlusion) mesh->occlusion[vertex] = 1;
    return vertex;
}

static int surface_vertex(const Builder *builder, HeightfieldSide side, int i) {
    const Skirt *skirt = builder->skirt;
    int sample =
        (side.row + i * side.row_step) * skirt->field->grid->width + side.column + i * side.column_step;
    return skirt->vertex_of ? skirt->vertex_of[sample] : sample;
}

static void build_wall(Builder *builder, HeightfieldSide side) {
    int levels = builder->levels;
    float base = builder->skirt->base, per_level = 1.0F / (levels - 1);
    for (int i = 0; i < side.count; i++) {
        int above = surface_vertex(builder, side, i);
        if (above < 0) continue;
        Vec3 top = builder->mesh->positions[above];
        for (int level = 0; level < levels; level++) {
            float y = level == 0 ? top.y : base + (top.y - base) * ((levels - 1 - level) * per_level);
            int corner = add_vertex(builder, (Vec3){top.x, y, top.z}, side.normal, level, above);
            if (i > 0 && level > 0)
                builder->indices =
                    mesh_put_quad(builder->indices, corner - levels - 1, corner - levels, corner, corner - 1);
        }
    }
}

static void build_bottom(Builder *builder) {
    const Vec3 down = {0, -1, 0};
    float base = builder->skirt->base;
    int centre = add_vertex(builder, (Vec3){0, base, 0}, down, builder->levels - 1, 0);
    for (int number = 0; number < 4; number++) {
        HeightfieldSide side = heightfield_side(builder->skirt->field, number);
        for (int i = 0; i < side.count; i++) {
            int above = surface_vertex(builder, side, i);
            if (above < 0) continue;
            Vec3 top = builder->mesh->positions[above];
            int corner = add_vertex(builder, (Vec3){top.x, base, top.z}, down, builder->levels - 1, above);
            if (i > 0) builder->indices = mesh_put_triangle(builder->indices, centre, corner, corner - 1);
        }
    }
}

void skirt_build(const Skirt *skirt, Mesh *mesh, int first_vertex, int first_triangle) {
    Builder builder = {skirt, mesh, first_vertex, mesh->indices + (size_t)3 * first_triangle,
                       level_count(skirt)};
    for (int level = 0; level < builder.levels; level++)
        builder.colors[level] = color_to_linear(skirt->strata->colors[level % skirt->strata->count]);
    for (int side = 0; side < 4; side++) build_wall(&builder, heightfield_side(skirt->field, side));
    if (skirt->closed) build_bottom(&builder);
}
