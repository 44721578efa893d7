// What the stages of building a solid share. Private to src/mesh/solid.
#pragma once

#include <stdatomic.h>

#include "base/buffer.h"
#include "base/parallel.h"
#include "field/evaluate/evaluator.h"
#include "mesh/mesh.h"
#include "mesh/solid/ruler.h"

// Which way a face looks: twice its axis, plus 1 if towards the higher end.
typedef int Direction;

static inline Vec3 direction_vector(Direction direction) {
    static const Vec3 VECTORS[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
    return VECTORS[direction];
}

// A worker's memory, which grows as it is needed.
typedef struct {
    Buffer values, signs, tiles, ranges; // for the sweep
    Buffer scratch, items, indices;      // for the style
    Vec3 low, high;                      // of the vertices that it has put in the mesh
    Error error;
} SolidWorker;

// What a slab leaves behind: vertices and triangles, or the faces of blocks.
typedef struct {
    void *items;
    uint32_t *indices;
    size_t item_count, triangle_count;
    size_t borrowed;   // the vertices that it starts with, on its first slice, which the slab before has too
    size_t first_lent; // where its own such vertices start, on its last slice
    size_t first_vertex, first_triangle; // in the mesh, of those that are not borrowed
} Piece;

typedef struct {
    SolidSettings settings;
    Ruler rulers[3];
    Evaluator *on_lattice, *values, *gradients, *colors; // the last three are for points; any may be NULL
    int slab_count, slab_layers; // a slab has one more slice than layers, and shares it with the next
    int slices_at_once;
    Piece *pieces;
    int worker_count;
    SolidWorker *workers;
    Buffer done;                                // for job_run
    Buffer rectangles, groups, bricks, corners; // for blocks
    Buffer daylight;
    Mesh *mesh;
} SolidJob;

// Gives false after filling in the worker's error.
typedef bool SolidTask(SolidJob *job, int item, int worker);

// Runs items 0 to count - 1, on all cores unless a field has callbacks. `name` is for the progress bar.
bool job_run(SolidJob *job, const char *name, int count, SolidTask *task, Error *error);
// Copies the piece's items and triangles out of the worker's memory.
bool job_keep_piece(Piece *piece, SolidWorker *worker, size_t item_size);
void job_free_piece(Piece *piece);
void job_free_workers_memory(SolidJob *job);
// Allocates job->mesh. The workers keep its bounds as they fill it, which spares mesh_finish's pass over it.
bool job_start_mesh(SolidJob *job, uint64_t vertices, uint64_t triangles, Error *error);

void job_finish_mesh(SolidJob *job);

static inline void bounds_include(Vec3 *low, Vec3 *high, Vec3 p) {
    *low = (Vec3){low->x < p.x ? low->x : p.x, low->y < p.y ? low->y : p.y, low->z < p.z ? low->z : p.z};
    *high =
        (Vec3){high->x > p.x ? high->x : p.x, high->y > p.y ? high->y : p.y, high->z > p.z ? high->z : p.z};
}

enum { POINT_BATCH = 512 };

// Points, and up to four results for each.
typedef struct {
    int count;
    double axes[3][POINT_BATCH];
    float results[4][POINT_BATCH];
} PointBatch;

bool job_evaluate(SolidJob *job, const Evaluator *evaluator, int worker, PointBatch *batch);
