// How a camera maps the scene onto a picture, and the picture back onto rays.
#pragma once

#include "render/matrix.h"

// A point is seen at (x / w, y / w), in pixels from the top left. Its nearness is z / w, which is linear
// across the picture: the reciprocal of its depth in perspective, and minus its depth otherwise.
typedef struct {
    Row x, y, z, w;
    double nearest; // anything nearer is cut away
} Projection;

typedef struct {
    double x, y, z, w;
} Homogeneous;

static inline Homogeneous projection_apply(const Projection *projection, Vector p) {
    return (Homogeneous){row_at(projection->x, p), row_at(projection->y, p), row_at(projection->z, p),
                         row_at(projection->w, p)};
}

// A vector that is linear across the picture.
typedef struct {
    Vector at_corner, per_x, per_y;
} Sweep;

static inline Vector sweep_at(const Sweep *sweep, double x, double y) {
    return vector_add(sweep->at_corner,
                      vector_add(vector_scale(sweep->per_x, x), vector_scale(sweep->per_y, y)));
}

typedef struct {
    Projection projection;
    Sweep origin, direction; // of a pixel's ray; one `direction` adds 1 to the depth
    bool orthographic;
    double pixel_size; // in scene units; in perspective, at a depth of 1
    double near_depth;
} Lens;

// Fails if the camera stands on its target.
bool lens_init(Lens *lens, const Camera *camera, double width, double height, Error *error);
// The same lens, with the pixel at (x, y) as its top left.
Lens lens_shifted(const Lens *lens, double x, double y);
// Gives x, y and depth, or false for a point that is not in front of the camera.
bool lens_project(const Lens *lens, Vector point, Vector *seen);
// Without perspective or a near plane: the picture's x, y and nearness are those of `transform`.
Projection projection_from_matrix(const Matrix *transform);
