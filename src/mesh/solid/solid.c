#include "mesh/solid/solid.h"

#include "base/limits.h"
#include "base/memory.h"
#include "mesh/solid/blocks.h"
#include "mesh/solid/daylight.h"
#include "mesh/solid/forecast.h"
#include "mesh/solid/rays.h"
#include "mesh/solid/smooth.h"

// A slab samples one slice that the next does too, so thin ones waste time. Thick ones skip less.
enum { LEAST_LAYERS = 2, MOST_LAYERS = 16 };
// Noise shares work among the slices that are sampled together, but each takes memory.
enum { MOST_AT_ONCE = 4, MOST_VALUES = 1 << 20 };

static bool check_size(const SolidSettings *settings, Error *error) {
    const int *size = settings->size;
    if (settings->style == SOLID_SMOOTH && (size[0] < 2 || size[1] < 2 || size[2] < 2))
        return error_set(error, "a smooth solid needs a size of at least 2 samples along each side");
    if ((double)size[0] * size[1] * size[2] > (double)SOLID_MAX_CUBE * SOLID_MAX_CUBE * SOLID_MAX_CUBE)
        return error_set(error,
                         "a size of %d x %d x %d is more samples than the limit, %d cubed; mesh it in chunks",
                         size[0], size[1], size[2], SOLID_MAX_CUBE);
    return true;
}

static bool share_out(SolidJob *job, Error *error) {
    const SolidSettings *settings = &job->settings;
    bool has_callbacks =
        settings->value->has_callbacks || (settings->color && settings->color->has_callbacks);
    job->worker_count = has_callbacks ? 1 : parallel_workers();
    int layers = job->rulers[AXIS_Z].count - 1, share = (layers + job->worker_count - 1) / job->worker_count;
    job->slab_layers = share < LEAST_LAYERS ? LEAST_LAYERS : share > MOST_LAYERS ? MOST_LAYERS : share;
    size_t area = (size_t)job->rulers[AXIS_X].count * job->rulers[AXIS_Y].count;
    job->slices_at_once = MOST_AT_ONCE;
    while (job->slices_at_once > 1 && job->slices_at_once * area > MOST_VALUES) job->slices_at_once /= 2;
    job->slab_count = layers > 0 ? (layers + job->slab_layers - 1) / job->slab_layers : 1;
    return (job->workers = memory_zeroed(job->worker_count, sizeof *job->workers, error)) &&
           (job->pieces = memory_zeroed(job->slab_count, sizeof *job->pieces, error));
}

static bool plan_evaluation(SolidJob *job, Error *error) {
    const SolidSettings *settings = &job->settings;
    int typical[3] = {job->rulers[AXIS_X].count, job->rulers[AXIS_Y].count, job->slices_at_once};
    return (job->on_lattice = evaluator_for_lattice(settings->value, typical, error)) &&
           (job->values = evaluator_for_points(settings->value, error)) &&
           (!settings->gradient || (job->gradients = evaluator_for_points(settings->gradient, error))) &&
           (!settings->color || (job->colors = evaluator_for_points(settings->color, error)));
}

Mesh *solid_build(const SolidSettings *settings, void **workspace, Error *error) {
    if (!check_size(settings, error)) return NULL;
    SolidJob *job = *workspace = memory_zeroed(1, sizeof *job, error);
    if (!job) return NULL;
    job->settings = *settings;
    for (int axis = 0; axis < 3; axis++)
        if (!ruler_lay(&job->rulers[axis], settings, axis, error)) return NULL;
    if (!share_out(job, error) || !plan_evaluation(job, error) || !forecast_check(job, error)) return NULL;
    if (!(settings->style == SOLID_SMOOTH ? smooth_build(job, error) : blocks_build(job, error))) return NULL;
    if (settings->occlusion && !(settings->closed ? daylight_bake(job, error) : rays_bake(job, error)))
        return NULL;
    job_finish_mesh(job);
    Mesh *mesh = job->mesh;
    job->mesh = NULL;
    return mesh;
}

void solid_free_workspace(void *workspace) {
    SolidJob *job = workspace;
    if (!job) return;
    for (int axis = 0; axis < 3; axis++) ruler_free(&job->rulers[axis]);
    Evaluator *evaluators[] = {job->on_lattice, job->values, job->gradients, job->colors};
    for (int i = 0; i < COUNT_OF(evaluators); i++) evaluator_free(evaluators[i]);
    for (int i = 0; job->pieces && i < job->slab_count; i++) job_free_piece(&job->pieces[i]);
    job_free_workers_memory(job);
    void *blocks[] = {job->pieces,      job->workers,     job->done.data,    job->rectangles.data,
                      job->groups.data, job->bricks.data, job->corners.data, job->daylight.data};
    for (int i = 0; i < COUNT_OF(blocks); i++) memory_free(blocks[i]);
    mesh_free(job->mesh);
    memory_free(job);
}
