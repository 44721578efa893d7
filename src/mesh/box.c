#include "mesh/box.h"

#include "base/portable_math.h"

typedef struct {
    Vec3 out, right, up;
} Face;

static const Face FACES[] = {
    {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},  {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
    {{0, 0, -1}, {-1, 0, 0}, {0, 1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
};

// The box is a smaller core grown by the bevel's radius. Each face is a square of vertices, every one of
// which lies at a corner of the core, pushed out in a direction that leans by up to 45 degrees.
typedef struct {
    Vec3 size, core; // the core's is half its size
    float bevel;
    int side; // vertices across a face
    float leans[2 * (BOX_MAX_SEGMENTS + 1)];
} Shape;

static Vec3 on_face(const Face *face, float right, float up) {
    return vec3_add(face->out, vec3_add(vec3_scale(face->right, right), vec3_scale(face->up, up)));
}

static void add_vertex(Mesh *mesh, int vertex, const Shape *shape, const Face *face, int column, int row) {
    Vec3 corner = on_face(face, 2 * column < shape->side ? -1 : 1, 2 * row < shape->side ? -1 : 1);
    Vec3 normal = vec3_unit(on_face(face, shape->leans[column], shape->leans[row]));
    Vec3 core = {corner.x * shape->core.x, corner.y * shape->core.y, corner.z * shape->core.z};
    Vec3 position = vec3_add(core, vec3_scale(normal, shape->bevel));
    mesh->positions[vertex] = position;
    mesh->normals[vertex] = normal;
    mesh->texcoords[vertex] =
        (TexCoord){0.5F + vec3_dot(position, face->right) / fabsf(vec3_dot(shape->size, face->right)),
                   0.5F - vec3_dot(position, face->up) / fabsf(vec3_dot(shape->size, face->up))};
}

// Where the bevel takes up a whole side, the flat part between its two halves has no width.
static bool has_width(const Shape *shape, Vec3 axis, int step) {
    return 2 * step != shape->side || vec3_dot(shape->core, axis) != 0;
}

static Mesh *build_faces(const Shape *shape, int face_count, Error *error) {
    int side = shape->side;
    Mesh *mesh =
        mesh_new(face_count * side * side, face_count * 2 * (side - 1) * (side - 1), MESH_TEXCOORDS, error);
    if (!mesh) return NULL;
    uint32_t *indices = mesh->indices;
    for (int vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const Face *face = &FACES[vertex / (side * side)];
        int column = vertex % side, row = vertex / side % side;
        add_vertex(mesh, vertex, shape, face, column, row);
        if (row > 0 && column > 0 && has_width(shape, face->right, column) && has_width(shape, face->up, row))
            indices = mesh_put_quad(indices, vertex - side - 1, vertex - side, vertex, vertex - 1);
    }
    mesh->triangle_count = (int)((indices - mesh->indices) / 3);
    return mesh_finished(mesh, error);
}

Mesh *box_build(const Box *box, Error *error) {
    float bevel = box->bevel;
    Vec3 core = vec3_sub(vec3_scale(box->size, 0.5F), (Vec3){bevel, bevel, bevel});
    if (core.x < 0 || core.y < 0 || core.z < 0) {
        error_set(error, "the bevel, %g, must be at most half of the box's shortest side", bevel);
        return NULL;
    }
    int segments = bevel > 0 ? box->segments : 0;
    Shape shape = {box->size, core, bevel, 2 * (segments + 1)};
    for (int step = 1; step <= segments; step++) {
        // Exactly 1 at the end, where two faces must meet bit for bit.
        float lean = step == segments ? 1 : (float)portable_tan(PI / 4 * step / segments);
        shape.leans[segments - step] = -lean;
        shape.leans[segments + 1 + step] = lean;
    }
    return build_faces(&shape, 6, error);
}

Mesh *box_plane(float width, float depth, Error *error) {
    return build_faces(&(Shape){{width, 0, depth}, {width / 2, 0, depth / 2}, 0, 2}, 1, error);
}
