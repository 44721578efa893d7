// Points in the plane, and affine maps between them.
#pragma once

#include <math.h>

typedef struct {
    double x, y;
} Point;

// Takes (x, y) to (xx x + xy y + dx, yx x + yy y + dy).
typedef struct {
    double xx, yx, xy, yy, dx, dy;
} Transform;

static inline Point transform_point(const Transform *t, Point p) {
    return (Point){t->xx * p.x + t->xy * p.y + t->dx, t->yx * p.x + t->yy * p.y + t->dy};
}

// Applies `inner` first.
static inline Transform transform_compose(const Transform *outer, Transform inner) {
    Point origin = transform_point(outer, (Point){inner.dx, inner.dy});
    return (Transform){outer->xx * inner.xx + outer->xy * inner.yx,
                       outer->yx * inner.xx + outer->yy * inner.yx,
                       outer->xx * inner.xy + outer->xy * inner.yy,
                       outer->yx * inner.xy + outer->yy * inner.yy,
                       origin.x,
                       origin.y};
}

// Not finite if `t` flattens the plane.
static inline Transform transform_invert(const Transform *t) {
    double k = 1 / (t->xx * t->yy - t->xy * t->yx);
    Transform linear = {t->yy * k, -t->yx * k, -t->xy * k, t->xx * k, 0, 0};
    return transform_compose(&linear, (Transform){1, 0, 0, 1, -t->dx, -t->dy});
}

// How much a unit step along x, and one along y, is lengthened.
static inline Point transform_stretch(const Transform *t) {
    return (Point){sqrt(t->xx * t->xx + t->yx * t->yx), sqrt(t->xy * t->xy + t->yy * t->yy)};
}

// NaN becomes `low`, so the result is safe to turn into an integer.
static inline double clamp_between(double value, double low, double high) {
    return value > low ? (value < high ? value : high) : low;
}
