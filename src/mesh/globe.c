#include "mesh/globe.h"

#include "base/cancel.h"
#include "base/memory.h"
#include "base/portable_math.h"

// The number of the vertex at a place on the surface of a cube of n x n x n cells. They are counted up the z
// axis: a whole face, then a ring of 4n for each layer, then the other face.
static int vertex_at(const int place[3], int n) {
    int x = place[0], y = place[1], z = place[2], face = (n + 1) * (n + 1);
    if (z == 0) return y * (n + 1) + x;
    int layer = face + (z - 1) * 4 * n;
    if (z == n) return layer + y * (n + 1) + x;
    return layer + (y == 0 ? x : y == n ? n + 1 + x : 2 * n + 2 * y + (x == n));
}

typedef struct {
    Mesh *mesh;
    double radius;
    int segments;
    const double *offsets; // on the cube from -1 to 1, for each place along an edge
} Globe;

// Sets the vertex, which the faces that share it all give the same bits, and returns its number.
static int put_vertex(const Globe *globe, int face, int across, int up) {
    int axis = face / 2, place[3];
    place[axis] = face % 2 ? 0 : globe->segments;
    place[(axis + 1 + face % 2) % 3] = across;
    place[(axis + 2 - face % 2) % 3] = up;
    double x = globe->offsets[place[0]], y = globe->offsets[place[1]], z = globe->offsets[place[2]];
    double length = sqrt(x * x + y * y + z * z), scale = globe->radius / length;
    int vertex = vertex_at(place, globe->segments);
    globe->mesh->normals[vertex] = (Vec3){(float)(x / length), (float)(y / length), (float)(z / length)};
    globe->mesh->positions[vertex] = (Vec3){(float)(x * scale), (float)(y * scale), (float)(z * scale)};
    return vertex;
}

static uint32_t *put_row(const Globe *globe, int face, int row, uint32_t *indices) {
    int n = globe->segments, a = put_vertex(globe, face, 0, row), d = put_vertex(globe, face, 0, row + 1);
    for (int column = 0; column < n; column++) {
        int b = put_vertex(globe, face, column + 1, row), c = put_vertex(globe, face, column + 1, row + 1);
        // The shorter diagonal is the one that points to the nearest corner of the face.
        indices = (2 * column < n) == (2 * row < n) ? mesh_put_quad(indices, a, b, c, d)
                                                    : mesh_put_quad(indices, b, c, d, a);
        a = b, d = c;
    }
    return indices;
}

Mesh *globe_build(double radius, int segments, Error *error) {
    double *offsets = memory_alloc(segments + 1, sizeof *offsets, error);
    int quads = 6 * segments * segments;
    Globe globe = {offsets ? mesh_new(quads + 2, 2 * quads, 0, error) : NULL, radius, segments, offsets};
    if (globe.mesh) {
        for (int i = 0; i <= segments; i++) offsets[i] = portable_tan(PI / 4 * (2 * i - segments) / segments);
        offsets[0] = -1, offsets[segments] = 1;
        uint32_t *indices = globe.mesh->indices;
        int rows = 6 * segments;
        for (int row = 0; row < rows && progress_step("Making a globe", row, rows); row++)
            indices = put_row(&globe, row / segments, row % segments, indices);
    }
    memory_free(offsets);
    if (globe.mesh && progress_end(error)) return mesh_finished(globe.mesh, error);
    mesh_free(globe.mesh);
    return NULL;
}
