// The pointwise operations that are not primitive, spelt out in those that are. Each int is a step. This is
// for compile.c alone, which calls them from the rows of operations.def.
#pragma once

#include "field/program/spelling.h"

// The commonest powers are many times quicker as products.
static inline int formula_power(Builder *b, int base, int exponent) {
    double number = number_of(b, exponent);
    if (number == 0.5) return builder_unary(b, PRIM_SQRT, base);
    if (number == 1) return base;
    if (number == 2) return square(b, base);
    if (number == 3) return multiply(b, square(b, base), base);
    if (number == 4) return square(b, square(b, base));
    return builder_binary(b, PRIM_POWER, base, exponent);
}

static inline int formula_clamp(Builder *b, int value, int low, int high) {
    return builder_binary(b, PRIM_MIN, builder_binary(b, PRIM_MAX, value, low), high);
}

static inline int quarter_sine(Builder *b, int t) {
    return builder_unary(b, PRIM_SIN, builder_with_number(b, PRIM_MULTIPLY, t, PI / 2));
}

// The cosine is written as a sine so that it is exactly 0 when t is 1.
static inline int formula_morph(Builder *b, int first, int second, int t) {
    int fading = multiply(b, first, quarter_sine(b, from_one(b, t)));
    return add(b, fading, multiply(b, second, quarter_sine(b, t)));
}

// 0 at `from` and 1 at `to`.
static inline int progress(Builder *b, int value, int from, int to) {
    int way = subtract(b, value, from);
    return divide(b, way, subtract(b, to, from));
}

static inline int formula_smoothstep(Builder *b, int value, int from, int to) {
    if (from == to) return builder_binary(b, PRIM_BELOW, from, value);
    return builder_unary(b, PRIM_EASE, progress(b, value, from, to));
}

static inline int formula_remap(Builder *b, int value, const int from[2], const int to[2]) {
    int share = progress(b, value, from[0], from[1]);
    return add(b, to[0], multiply(b, share, subtract(b, to[1], to[0])));
}

// A width that is set at run time may be 0, and is divided by.
static inline int never_zero(Builder *b, int width) {
    return isnan(number_of(b, width)) ? builder_with_number(b, PRIM_MAX, width, 1e-30) : width;
}

// A parabola joins the two where they differ by less than the width.
static inline int formula_smooth_extreme(Builder *b, Primitive extreme, int u, int v, int width) {
    int sharp = builder_binary(b, extreme, u, v);
    if (width == STEP_ZERO) return sharp;
    int divisor = never_zero(b, width);
    int gap = divide(b, builder_unary(b, PRIM_ABS, subtract(b, u, v)), divisor);
    int nearness = square(b, builder_binary(b, PRIM_MAX, from_one(b, gap), STEP_ZERO));
    int depth = builder_with_number(b, PRIM_DIVIDE, width, extreme == PRIM_MIN ? -4 : 4);
    return add(b, sharp, multiply(b, nearness, depth));
}

static inline int formula_terrace(Builder *b, int value, int step, int ramp) {
    int steps = divide(b, value, step), level = builder_unary(b, PRIM_FLOOR, steps);
    if (ramp == STEP_ZERO) return multiply(b, level, step);
    ramp = never_zero(b, ramp);
    int left = divide(b, from_one(b, subtract(b, steps, level)), ramp);
    return multiply(b, add(b, level, builder_unary(b, PRIM_EASE, from_one(b, left))), step);
}

static inline int formula_curve(Builder *b, int value, const Curve *curve) {
    return builder_add(b, (Step){PRIM_CURVE, {value}, .data = curve});
}

// `fold` is a constant that holds a Fold, and a ridge is folded down from `bound`.
static inline int formula_add_octave(Builder *b, int sum, int octave, int weight, int fold, int bound) {
    int value = number_of(b, fold) == FOLD_NONE ? octave : builder_unary(b, PRIM_ABS, octave);
    if (number_of(b, fold) == FOLD_RIDGE) value = square(b, from_one(b, divide(b, value, bound)));
    return add(b, sum, multiply(b, value, weight));
}
