// Ambient occlusion of a turned surface. By symmetry one point of each ring stands for all of it, and the
// surface between two rings is a cone, which a ray meets at the roots of a quadratic.
#include "base/parallel.h"
#include "base/portable_math.h"
#include "base/vec3.h"
#include "mesh/profile.h"

enum { RAYS = 96, MOST_CONES = 96 };

typedef struct {
    Ring *rings;
    int count;
    int stride;       // rings to a cone
    double clearance; // rays start this far above the surface, to clear the cones' own error
    Vec3 rays[RAYS];  // about +Y
} Job;

// The ray starts at (origin.radius, origin.y, 0).
static bool meets_cone(ProfilePoint origin, Vec3 ray, ProfilePoint a, ProfilePoint b) {
    if (ray.y > 0 ? a.y < origin.y && b.y < origin.y : a.y > origin.y && b.y > origin.y) return false;
    // The point s of the way from a to b is level with the ray after t0 + s * t1, where the ray is at
    // (x0 + s * x1, z0 + s * z1); the two meet if that is as far from the axis as the point is.
    double t0 = (a.y - origin.y) / ray.y, t1 = (b.y - a.y) / ray.y, widening = b.radius - a.radius;
    double x0 = origin.radius + t0 * ray.x, x1 = t1 * ray.x, z0 = t0 * ray.z, z1 = t1 * ray.z;
    double square = x1 * x1 + z1 * z1 - widening * widening;
    double half_linear = x0 * x1 + z0 * z1 - a.radius * widening;
    double constant = x0 * x0 + z0 * z0 - a.radius * a.radius;
    double discriminant = half_linear * half_linear - square * constant;
    if (!(discriminant >= 0)) return false;
    for (int sign = -1; sign <= 1; sign += 2) {
        double s = (sign * sqrt(discriminant) - half_linear) / square;
        if (s >= 0 && s <= 1 && t0 + s * t1 > 0) return true;
    }
    return false;
}

static bool is_blocked(const Job *job, ProfilePoint origin, Vec3 ray) {
    for (int i = 0; i < job->count - 1; i += job->stride) {
        int end = i + job->stride < job->count ? i + job->stride : job->count - 1;
        if (meets_cone(origin, ray, job->rings[i].point, job->rings[end].point)) return true;
    }
    return false;
}

static void occlude_ring(void *context, int item, int worker) {
    (void)worker;
    const Job *job = context;
    Ring *ring = &job->rings[item];
    ProfilePoint normal = ring->normal;
    ProfilePoint origin = {ring->point.radius + normal.radius * job->clearance,
                           ring->point.y + normal.y * job->clearance};
    int open = 0;
    for (int i = 0; i < RAYS; i++) {
        Vec3 ray = job->rays[i];
        ray = (Vec3){(float)(normal.y * ray.x + normal.radius * ray.y),
                     (float)(normal.y * ray.y - normal.radius * ray.x), ray.z};
        open += !is_blocked(job, origin, ray);
    }
    ring->occlusion = (float)open / RAYS;
}

bool profile_occlude(Ring *rings, int count, Error *error) {
    Job job = {rings, count, (count + MOST_CONES - 1) / MOST_CONES, rings[count - 1].distance / 1000};
    // A sunflower spiral on a disc, lifted to the hemisphere, weights directions as a matt surface does.
    for (int i = 0; i < RAYS; i++) {
        double area = (i + 0.5) / RAYS, angle = i * PI * (3 - sqrt(5));
        job.rays[i] = (Vec3){(float)(sqrt(area) * portable_cos(angle)), (float)sqrt(1 - area),
                             (float)(sqrt(area) * portable_sin(angle))};
    }
    return parallel_for("Shading a turned shape", count, occlude_ring, &job, error);
}
