#include "render/camera.h"

#include "base/portable_math.h"

static const double NEAR_SHARE = 1e-3; // of the distance to the target
static const Row ONE = {{0, 0, 0}, 1};

static Row distance_along(Vector axis, Vector from) { return (Row){axis, -vector_dot(axis, from)}; }

bool lens_init(Lens *lens, const Camera *camera, double width, double height, Error *error) {
    Vector eye = vector_from(camera->position), sight = vector_sub(vector_from(camera->target), eye);
    if (!(vector_length(sight) > 0)) return error_set(error, "the camera's position and target must differ");
    Vector forward = vector_unit(sight), right = vector_across(forward, vector_from(camera->up));
    Vector down = vector_cross(forward, right);
    bool flat = camera->orthographic > 0;
    double pixel = (flat ? camera->orthographic : 2 * portable_tan(camera->fov * (PI / 360))) / height;
    double near = flat ? 0 : NEAR_SHARE * vector_length(sight);
    Row depth = distance_along(forward, eye);
    Lens centred = {
        .projection = {.x = row_scale(distance_along(right, eye), 1 / pixel),
                       .y = row_scale(distance_along(down, eye), 1 / pixel),
                       .z = flat ? row_scale(depth, -1) : ONE,
                       .w = flat ? ONE : depth,
                       .nearest = flat ? 0 : 1 / near},
        .origin = {eye},
        .direction = {forward},
        .orthographic = flat,
        .pixel_size = pixel,
        .near_depth = near,
    };
    Sweep *moving = flat ? &centred.origin : &centred.direction;
    moving->per_x = vector_scale(right, pixel);
    moving->per_y = vector_scale(down, pixel);
    *lens = lens_shifted(&centred, -width / 2, -height / 2);
    return true;
}

Lens lens_shifted(const Lens *lens, double x, double y) {
    Lens shifted = *lens;
    shifted.projection.x = row_add(lens->projection.x, row_scale(lens->projection.w, -x));
    shifted.projection.y = row_add(lens->projection.y, row_scale(lens->projection.w, -y));
    shifted.origin.at_corner = sweep_at(&lens->origin, x, y);
    shifted.direction.at_corner = sweep_at(&lens->direction, x, y);
    return shifted;
}

bool lens_project(const Lens *lens, Vector point, Vector *seen) {
    Homogeneous p = projection_apply(&lens->projection, point);
    double depth = lens->orthographic ? -p.z : p.w;
    if (!(depth > 0)) return false;
    *seen = (Vector){p.x / p.w, p.y / p.w, depth};
    return true;
}

Projection projection_from_matrix(const Matrix *transform) {
    return (Projection){transform->x, transform->y, transform->z, ONE, 1e30};
}
