// Points and transforms in doubles, for the work that is done once for each object or camera.
#pragma once

#include "image/transform.h"
#include "render/scene.h"

typedef struct {
    double x, y, z;
} Vector;

static inline Vector vector_from(Vec3 a) { return (Vector){a.x, a.y, a.z}; }
static inline Vector vector_add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vector vector_sub(Vector a, Vector b) { return (Vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vector vector_scale(Vector a, double k) { return (Vector){a.x * k, a.y * k, a.z * k}; }
static inline double vector_dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vector_length(Vector a) { return sqrt(vector_dot(a, a)); }
static inline Vector vector_unit(Vector a) { return vector_scale(a, 1 / vector_length(a)); }

static inline Vector vector_cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float narrow(double value) { return (float)clamp_between(value, -3e38, 3e38); }
static inline Vec3 vector_narrow(Vector a) { return (Vec3){narrow(a.x), narrow(a.y), narrow(a.z)}; }

// A linear function of position: one row of a matrix.
typedef struct {
    Vector gradient;
    double offset;
} Row;

static inline double row_at(Row row, Vector p) { return vector_dot(row.gradient, p) + row.offset; }
static inline Row row_scale(Row row, double k) {
    return (Row){vector_scale(row.gradient, k), row.offset * k};
}
static inline Row row_add(Row a, Row b) {
    return (Row){vector_add(a.gradient, b.gradient), a.offset + b.offset};
}

typedef struct {
    Row x, y, z;
} Matrix;

static inline Vector matrix_apply(const Matrix *a, Vector p) {
    return (Vector){row_at(a->x, p), row_at(a->y, p), row_at(a->z, p)};
}

// The same as a Row, for kernels.
typedef struct {
    Vec3 gradient;
    float offset;
} FloatRow;

static inline FloatRow row_narrow(Row row) {
    return (FloatRow){vector_narrow(row.gradient), narrow(row.offset)};
}

typedef struct {
    Vector low, high;
} Bounds;

extern const Bounds BOUNDS_EMPTY;

Matrix matrix_from_placement(const Placement *placement);
// From the mesh's coordinates to the scene's, for one copy of an object whose own placement is `base`.
Matrix matrix_of_copy(const SceneObject *object, const Matrix *base, int copy);
// The function that applies `first` and then `row`.
Row row_after(Row row, const Matrix *first);
Matrix matrix_after(const Matrix *second, const Matrix *first);
bool matrix_mirrors(const Matrix *a);
// Carries normals, up to their length. Unlike the inverse transpose, it exists for a flattened shape.
Matrix matrix_for_normals(const Matrix *a);

// As kernels take it: for points that are measured from `from`, giving points that are measured from `to`.
void matrix_narrow(const Matrix *a, Vector from, Vector to, FloatRow rows[3]);

// Corners count from 0 to 7.
Vector mesh_corner(const Mesh *mesh, int corner);
void bounds_include_mesh(Bounds *bounds, const Mesh *mesh, const Matrix *transform);
// A unit vector at right angles to `axis` and, unless the two are parallel, to `up`.
Vector vector_across(Vector axis, Vector up);
