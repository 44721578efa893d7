// The operations that move coordinates. Each gives the site at which the moved field is read, and each int
// but an axis or a count is a step. Private to src/field/program, which calls them from the rows of
// operations.def.
#pragma once

#include "field/program/spelling.h"

// These two apply a primitive to every coordinate and its amount.
static inline Site move_each(Builder *b, Primitive op, const int amounts[AXIS_COUNT], Site site) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        site.axes[axis] = builder_binary(b, op, site.axes[axis], amounts[axis]);
    return site;
}

static inline Site move_all(Builder *b, Primitive op, int amount, Site site) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        site.axes[axis] = builder_binary(b, op, site.axes[axis], amount);
    return site;
}

static inline Site move_to(const int *coordinates, int count, Site site) {
    for (int axis = 0; axis < count; axis++) site.axes[axis] = coordinates[axis];
    return site;
}

// To turn features one way, the coordinates turn the other.
static inline Site move_rotate(Builder *b, int angle, int axis, Site site) {
    static const int PLANES[][2] = {
        [AXIS_X] = {AXIS_Y, AXIS_Z}, [AXIS_Y] = {AXIS_Z, AXIS_X}, [AXIS_Z] = {AXIS_X, AXIS_Y}};
    int *u = &site.axes[PLANES[axis][0]], *v = &site.axes[PLANES[axis][1]];
    int cosine = builder_unary(b, PRIM_COS, angle), sine = builder_unary(b, PRIM_SIN, angle);
    int u_cosine = multiply(b, *u, cosine), u_sine = multiply(b, *u, sine);
    *u = add(b, u_cosine, multiply(b, *v, sine));
    *v = subtract(b, multiply(b, *v, cosine), u_sine);
    return site;
}

// Takes a coordinate as turns round a circle. Whole turns are dropped first, so that 1 gives the very bits of
// 0.
static inline void move_round_circle(Builder *b, int radius, int coordinate, int *across, int *along) {
    int turns = subtract(b, coordinate, builder_unary(b, PRIM_FLOOR, coordinate));
    int angle = builder_with_number(b, PRIM_MULTIPLY, turns, 2 * PI);
    *across = multiply(b, radius, builder_unary(b, PRIM_COS, angle));
    *along = multiply(b, radius, builder_unary(b, PRIM_SIN, angle));
}

// Takes x round the y axis.
static inline Site move_round_axis(Builder *b, int radius, int height, Site site) {
    move_round_circle(b, radius, site.axes[AXIS_X], &site.axes[AXIS_X], &site.axes[AXIS_Z]);
    site.axes[AXIS_Y] = height;
    return site;
}

// Takes x round a circle in x and z, and y round one in y and w. The two planes meet only at the origin, so
// unlike a ring in space this torus is flat, and stretches no feature.
static inline Site move_onto_torus(Builder *b, int radius, Site site) {
    move_round_circle(b, radius, site.axes[AXIS_X], &site.axes[AXIS_X], &site.axes[AXIS_Z]);
    move_round_circle(b, radius, site.axes[AXIS_Y], &site.axes[AXIS_Y], &site.axes[AXIS_W]);
    return site;
}

static inline Site move_onto_sphere(Builder *b, int radius, Site site) {
    int from_pole = builder_with_number(b, PRIM_MULTIPLY, site.axes[AXIS_Y], PI);
    int height = multiply(b, radius, builder_unary(b, PRIM_COS, from_pole));
    return move_round_axis(b, multiply(b, radius, builder_unary(b, PRIM_SIN, from_pole)), height, site);
}

static inline Site move_to_octave(Builder *b, int scale, const int offsets[AXIS_COUNT], Site site) {
    site.stretch *= number_of(b, scale);
    return move_each(b, PRIM_ADD, offsets, move_all(b, PRIM_MULTIPLY, scale, site));
}

// The same place, with a step of its own for this coordinate, to differentiate by. One step may give several
// coordinates, as in f:at(x, x), and only this one is to vary.
static inline Site move_to_variable(Builder *b, int axis, Site site) {
    site.axes[axis] = builder_add(b, (Step){PRIM_COPY, {site.axes[axis]}, .axis = axis});
    return site;
}
