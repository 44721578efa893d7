// Each vertex looks for rock along a few rays, in the field itself. The box plays no part, so the light
// depends only on the vertex's position and normal, and on the size of a cell.
#include "mesh/solid/rays.h"

#include "base/limits.h"
#include "mesh/origin.h"
#include "mesh/solid/lights.h"

// From the farthest in: where a ray is sampled, in cells, and the light that is left if there is rock.
static const struct {
    double cells;
    float light;
} STOPS[] = {{24, 0.1F}, {12, 0.05F}, {6, 0}, {3, 0}};

typedef struct {
    PointBatch points;
    int vertices[POINT_BATCH]; // of the rays, counted from the batch's first
    float lights[POINT_BATCH]; // of the rays
    float received[POINT_BATCH], possible[POINT_BATCH];
} Rays;

// A ray starts one cell out from the surface, which clears the steps of blocks.
static void place_stops(const SolidJob *job, Rays *rays, int first, int direction, double cells) {
    double cell = fmax(job->rulers[0].spacing, fmax(job->rulers[1].spacing, job->rulers[2].spacing));
    for (int i = 0; i < rays->points.count; i++) {
        Vec3 normal = job->mesh->normals[first + rays->vertices[i]];
        double point[3], out[] = {normal.x, normal.y, normal.z};
        mesh_locate(job->mesh, job->mesh->positions[first + rays->vertices[i]], point);
        for (int axis = 0; axis < 3; axis++)
            rays->points.axes[axis][i] =
                point[axis] +
                cell * (out[axis] + cells * DIRECTIONS[axis][direction] * light_scale(direction));
    }
}

static bool look_towards(SolidJob *job, int worker, Rays *rays, int first, int count, int direction) {
    const Vec3 *normals = job->mesh->normals + first;
    int facing = 0;
    for (int i = 0; i < count; i++)
        if (light_cosine(direction, normals[i]) > 0) rays->lights[facing] = 1, rays->vertices[facing++] = i;
    rays->points.count = facing;
    for (int stop = 0; facing > 0 && stop < COUNT_OF(STOPS); stop++) {
        place_stops(job, rays, first, direction, STOPS[stop].cells);
        if (!job_evaluate(job, job->values, worker, &rays->points)) return false;
        for (int i = 0; i < facing; i++)
            if (rays->points.results[0][i] < 0) rays->lights[i] = STOPS[stop].light;
    }
    for (int i = 0; i < facing; i++) {
        float cosine = light_cosine(direction, normals[rays->vertices[i]]);
        rays->received[rays->vertices[i]] += cosine * rays->lights[i];
        rays->possible[rays->vertices[i]] += cosine;
    }
    return true;
}

static bool light_batch(SolidJob *job, int item, int worker) {
    SolidWorker *own = &job->workers[worker];
    if (!buffer_reserve(&own->scratch, 1, sizeof(Rays), &own->error)) return false;
    Rays *rays = own->scratch.data;
    int first = item * POINT_BATCH, left = job->mesh->vertex_count - first;
    int count = left < POINT_BATCH ? left : POINT_BATCH;
    for (int i = 0; i < count; i++) rays->received[i] = rays->possible[i] = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        if (!look_towards(job, worker, rays, first, count, direction)) return false;
    for (int i = 0; i < count; i++)
        job->mesh->occlusion[first + i] = light_with_bounce(rays->received[i] / rays->possible[i]);
    return true;
}

bool rays_bake(SolidJob *job, Error *error) {
    return job_run(job, "Lighting", job->mesh->vertex_count / POINT_BATCH + 1, light_batch, error);
}
