// Joins the slabs' pieces into one mesh, and gives its vertices their normals and colours.
#include "mesh/solid/smooth.h"

#include "mesh/paint.h"
#include "mesh/solid/cases.h"
#include "mesh/solid/draft.h"
#include "mesh/solid/marching.h"

// Some of the mesh's vertices, and where they lie.
typedef struct {
    PointBatch points;
    size_t numbers[POINT_BATCH];
    float slopes[3][POINT_BATCH]; // by differences
} Vertices;

static void add_to(Vertices *batch, const SolidJob *job, size_t number, const DraftVertex *vertex) {
    for (int axis = 0; axis < 3; axis++)
        batch->points.axes[axis][batch->points.count] = job->rulers[axis].origin + vertex->position[axis];
    batch->numbers[batch->points.count++] = number;
}

// Sets the normals of the vertices whose slopes have a direction, and leaves the others in the batch.
static void take_normals(Mesh *mesh, Vertices *batch, float slopes[][POINT_BATCH]) {
    int left = 0;
    for (int i = 0; i < batch->points.count; i++) {
        double x = slopes[0][i], y = slopes[1][i], z = slopes[2][i], square = x * x + y * y + z * z;
        if (square > 0 && square < INFINITY) {
            double scale = 1 / sqrt(square);
            mesh->normals[batch->numbers[i]] =
                (Vec3){(float)(x * scale), (float)(y * scale), (float)(z * scale)};
            continue;
        }
        for (int axis = 0; axis < 3; axis++) batch->points.axes[axis][left] = batch->points.axes[axis][i];
        batch->numbers[left++] = batch->numbers[i];
    }
    batch->points.count = left;
}

// Central differences that reach `cells` to each side.
static bool normals_by_differences(SolidJob *job, int worker, Vertices *batch, double cells) {
    PointBatch *points = &batch->points, *moved = (PointBatch *)(batch + 1);
    if (points->count == 0) return true;
    for (int axis = 0; axis < 3; axis++)
        for (int side = -1; side <= 1; side += 2) {
            double reach = cells * job->rulers[axis].spacing;
            *moved = *points;
            for (int i = 0; i < points->count; i++) moved->axes[axis][i] += side * reach;
            if (!job_evaluate(job, job->values, worker, moved)) return false;
            float *slopes = batch->slopes[axis], *values = moved->results[0];
            for (int i = 0; i < points->count; i++)
                slopes[i] = side < 0 ? values[i] : (values[i] - slopes[i]) / (float)(2 * reach);
        }
    take_normals(job->mesh, batch, batch->slopes);
    return true;
}

// A field that jumps, as `floor` does, is level on both sides, and only wide differences see the jump. A
// vertex that even those give no direction keeps the way that it faces.
static bool find_normals(SolidJob *job, int worker, Vertices *batch) {
    if (job->gradients) {
        if (!job_evaluate(job, job->gradients, worker, &batch->points)) return false;
        take_normals(job->mesh, batch, batch->points.results);
    } else if (!normals_by_differences(job, worker, batch, 1.0 / 16)) {
        return false;
    }
    if (!normals_by_differences(job, worker, batch, 0.75)) return false;
    batch->points.count = 0;
    return true;
}

static bool copy_vertices(SolidJob *job, const Piece *piece, int worker, Vertices *batch) {
    const DraftVertex *vertices = (const DraftVertex *)piece->items + piece->borrowed;
    size_t count = piece->item_count - piece->borrowed;
    Vec3 *positions = job->mesh->positions + piece->first_vertex,
         *normals = job->mesh->normals + piece->first_vertex;
    SolidWorker *own = &job->workers[worker];
    Vec3 low = own->low, high = own->high;
    batch->points.count = 0;
    for (size_t i = 0; i < count; i++) {
        const float *position = vertices[i].position;
        positions[i] = (Vec3){position[0], position[1], position[2]};
        bounds_include(&low, &high, positions[i]);
        normals[i] = direction_vector(vertices[i].facing);
        if (!vertices[i].is_on_slope) continue;
        add_to(batch, job, piece->first_vertex + i, &vertices[i]);
        if (batch->points.count == POINT_BATCH && !find_normals(job, worker, batch)) return false;
    }
    own->low = low, own->high = high;
    return batch->points.count == 0 || find_normals(job, worker, batch);
}

static void copy_triangles(const SolidJob *job, int slab) {
    const Piece *piece = &job->pieces[slab], *before = piece - (slab > 0);
    uint32_t borrowed = piece->borrowed, own_shift = piece->first_vertex - borrowed;
    uint32_t borrowed_shift = before->first_vertex - before->borrowed + before->first_lent;
    const uint32_t *restrict from = piece->indices;
    uint32_t *restrict to = job->mesh->indices + 3 * piece->first_triangle;
    for (size_t i = 0, count = 3 * piece->triangle_count; i < count; i++)
        to[i] = from[i] + (from[i] < borrowed ? borrowed_shift : own_shift);
}

static bool join_piece(SolidJob *job, int slab, int worker) {
    SolidWorker *own = &job->workers[worker];
    if (!buffer_reserve(&own->scratch, 1, sizeof(Vertices) + sizeof(PointBatch), &own->error) ||
        !copy_vertices(job, &job->pieces[slab], worker, own->scratch.data))
        return false;
    copy_triangles(job, slab);
    job_free_piece(&job->pieces[slab]);
    return true;
}

bool smooth_build(SolidJob *job, Error *error) {
    cube_patterns(); // before the workers want it
    if (!job_run(job, "Meshing", job->slab_count, march_slab, error)) return false;
    job_free_workers_memory(job);
    uint64_t vertices = 0, triangles = 0;
    for (Piece *piece = job->pieces; piece < job->pieces + job->slab_count; piece++) {
        piece->first_vertex = vertices, piece->first_triangle = triangles;
        vertices += piece->item_count - piece->borrowed;
        triangles += piece->triangle_count;
    }
    return job_start_mesh(job, vertices, triangles, error) &&
           job_run(job, "Finding normals", job->slab_count, join_piece, error) &&
           (!job->colors ||
            mesh_paint_by_field(
                job->mesh,
                &(Painter){job->settings.color, job->colors, job->settings.caller, job->settings.w}, error));
}
