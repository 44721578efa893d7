#include "formats/mesh/stl.h"

#include <string.h>

#include "base/cancel.h"
#include "base/memory.h"
#include "files/write.h"
#include "mesh/parting.h"

enum { HEADER_SIZE = 80 };

// In doubles, since the area of a sliver is all rounding in floats.
static Vec3 normal_of(const Vec3 *corners) {
    double u[3] = {(double)corners[1].x - corners[0].x, (double)corners[1].y - corners[0].y,
                   (double)corners[1].z - corners[0].z};
    double v[3] = {(double)corners[2].x - corners[0].x, (double)corners[2].y - corners[0].y,
                   (double)corners[2].z - corners[0].z};
    double n[3] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
    double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    return length > 0 ? (Vec3){n[0] / length, n[1] / length, n[2] / length} : (Vec3){0};
}

static bool write_file(const Welded *solid, const char *path, Error *error) {
    FileWriter writer;
    if (!files_begin(&writer, path, error)) return false;
    // A header that began with "solid" would pass for the text format.
    const char header[HEADER_SIZE] = "noisebox binary STL, millimetres, Z up";
    fwrite(header, 1, sizeof header, writer.stream);
    fwrite(&(uint32_t){solid->triangle_count}, sizeof(uint32_t), 1, writer.stream);
    for (int i = 0; i < solid->triangle_count && progress_step("Writing", i, solid->triangle_count); i++) {
        Vec3 facet[5] = {0}; // the normal, three corners, and room for two bytes of attributes
        for (int k = 0; k < 3; k++) facet[k + 1] = solid->positions[solid->indices[(size_t)3 * i + k]];
        facet[0] = normal_of(facet + 1);
        fwrite(facet, 1, 4 * sizeof(Vec3) + 2, writer.stream);
    }
    return files_finish(&writer, progress_end(error), error);
}

static bool check_closed(const Welded *solid, Error *error) {
    size_t open;
    if (solid->triangle_count == 0)
        return error_set(error, "an STL must be a solid, and the mesh has no surface");
    if (!welded_count_open_edges(solid, &open, error)) return false;
    return open == 0 ||
           error_set(error,
                     "an STL must be a closed solid, and the mesh has %zu open edges; terrain is "
                     "closed by solid = true, and mesh.surface by closed = true",
                     open);
}

bool stl_save(const Mesh *mesh, double scale, const char *path, Error *error) {
    Vec3 *positions = memory_alloc(mesh->vertex_count, sizeof *positions, error);
    if (!positions) return false;
    for (int i = 0; i < mesh->vertex_count; i++) {
        Vec3 p = mesh->positions[i];
        positions[i] = (Vec3){((double)p.x - mesh->low.x) * scale, ((double)mesh->high.z - p.z) * scale,
                              ((double)p.y - mesh->low.y) * scale};
    }
    Welded solid = {positions};
    bool saved = weld(&solid, mesh, error) && check_closed(&solid, error) &&
                 welded_part(&solid, &positions, error) && write_file(&solid, path, error);
    memory_free(solid.indices);
    memory_free(positions);
    return saved;
}
