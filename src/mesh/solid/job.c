#include "mesh/solid/job.h"

#include <limits.h>
#include <string.h>

#include "base/cancel.h"
#include "base/limits.h"
#include "base/memory.h"

typedef struct {
    SolidJob *job;
    SolidTask *task;
    bool *is_done;
    atomic_int failed; // a worker, or -1
} Run;

static void run_item(void *context, int item, int worker) {
    Run *run = context;
    if (run->failed >= 0 || run->is_done[item]) return;
    run->is_done[item] = run->task(run->job, item, worker);
    if (!run->is_done[item]) run->failed = worker;
}

// A callback must stay on this thread, and may jump out, which it could not do from a parallel loop.
static bool run_here(Run *run, const char *name, int count, Error *error) {
    for (int item = 0; item < count && progress_step(name, item, count); item++) run_item(run, item, 0);
    return progress_end(error);
}

bool job_run(SolidJob *job, const char *name, int count, SolidTask *task, Error *error) {
    if (!buffer_reserve(&job->done, count + 1, sizeof(bool), error)) return false;
    Run run = {job, task, memset(job->done.data, 0, count * sizeof(bool)), -1};
    if (job->worker_count > 1) {
        if (!parallel_for(name, count, run_item, &run, error)) return false;
        if (run.failed < 0) return true;
        // Only this thread can have Lua's garbage collected, so it may find the memory that another could
        // not.
        if (run.failed > 0) run.failed = -1;
    }
    if (!run_here(&run, name, count, error)) return false;
    if (run.failed >= 0) *error = job->workers[0].error;
    return run.failed < 0;
}

static void *copy_of(const Buffer *buffer, size_t bytes, Error *error) {
    void *copy = memory_alloc(bytes, 1, error);
    return copy && bytes > 0 ? memcpy(copy, buffer->data, bytes) : copy;
}

bool job_keep_piece(Piece *piece, SolidWorker *worker, size_t item_size) {
    piece->items = copy_of(&worker->items, piece->item_count * item_size, &worker->error);
    if (piece->items)
        piece->indices =
            copy_of(&worker->indices, piece->triangle_count * sizeof(uint32_t[3]), &worker->error);
    if (!piece->indices) job_free_piece(piece);
    return piece->indices != NULL;
}

void job_free_piece(Piece *piece) {
    memory_free(piece->items);
    memory_free(piece->indices);
    piece->items = piece->indices = NULL;
}

void job_free_workers_memory(SolidJob *job) {
    for (int i = 0; job->workers && i < job->worker_count; i++) {
        SolidWorker *own = &job->workers[i];
        Buffer *buffers[] = {&own->values,  &own->signs, &own->tiles,  &own->ranges,
                             &own->scratch, &own->items, &own->indices};
        for (int k = 0; k < COUNT_OF(buffers); k++) buffer_trim(buffers[k], 0);
    }
}

bool job_start_mesh(SolidJob *job, uint64_t vertices, uint64_t triangles, Error *error) {
    if (vertices > INT_MAX || triangles > INT_MAX)
        return error_set(error,
                         "the solid has %.0f triangles, and a mesh holds at most %d; use a smaller size",
                         (double)triangles, INT_MAX);
    job->mesh =
        mesh_new((int)vertices, (int)triangles,
                 (job->colors ? MESH_COLORS : 0) | (job->settings.occlusion ? MESH_OCCLUSION : 0), error);
    for (int axis = 0; job->mesh && axis < 3; axis++) job->mesh->origin[axis] = job->rulers[axis].origin;
    for (int i = 0; i < job->worker_count; i++) {
        job->workers[i].low = (Vec3){INFINITY, INFINITY, INFINITY};
        job->workers[i].high = (Vec3){-INFINITY, -INFINITY, -INFINITY};
    }
    return job->mesh != NULL;
}

void job_finish_mesh(SolidJob *job) {
    Mesh *mesh = job->mesh;
    if (mesh->vertex_count > 0) mesh->low = mesh->high = mesh->positions[0];
    for (const SolidWorker *own = job->workers; own < job->workers + job->worker_count; own++) {
        if (own->low.x > own->high.x) continue;
        bounds_include(&mesh->low, &mesh->high, own->low);
        bounds_include(&mesh->low, &mesh->high, own->high);
    }
}

bool job_evaluate(SolidJob *job, const Evaluator *evaluator, int worker, PointBatch *batch) {
    PointCoordinates axes[AXIS_COUNT] = {
        {batch->axes[0]}, {batch->axes[1]}, {batch->axes[2]}, {.number = job->settings.w}};
    PointResults results[COUNT_OF(batch->results)];
    for (int k = 0; k < COUNT_OF(results); k++) results[k] = (PointResults){.floats = batch->results[k]};
    return evaluate_points(evaluator, worker, axes, batch->count, results, job->settings.caller) ||
           cancel_poll(&job->workers[worker].error);
}
