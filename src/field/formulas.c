#include "field/formulas.h"

static int add(Builder *b, int u, int v) { return builder_binary(b, OP_ADD, u, v); }
static int subtract(Builder *b, int u, int v) { return builder_binary(b, OP_SUBTRACT, u, v); }
static int multiply(Builder *b, int u, int v) { return builder_binary(b, OP_MULTIPLY, u, v); }
static int divide(Builder *b, int u, int v) { return builder_binary(b, OP_DIVIDE, u, v); }
static int square(Builder *b, int u) { return multiply(b, u, u); }
static int from_one(Builder *b, int u) { return subtract(b, builder_constant(b, 1), u); }

// NaN for a step that is not a constant.
static double number_of(const Builder *b, int step) {
    return !b->failed && b->steps[step].op == OP_CONSTANT ? b->steps[step].number : NAN;
}

static int power(Builder *b, int base, int exponent) {
    double number = number_of(b, exponent);
    if (number == 0.5) return builder_unary(b, OP_SQRT, base);
    if (number == 1) return base;
    if (number == 2) return square(b, base);
    if (number == 3) return multiply(b, square(b, base), base);
    if (number == 4) return square(b, square(b, base));
    return builder_binary(b, OP_POWER, base, exponent);
}

static int quarter_sine(Builder *b, int t) {
    return builder_unary(b, OP_SIN, builder_with_number(b, OP_MULTIPLY, t, PI / 2));
}

// The cosine is written as a sine so that it is exactly 0 when t is 1.
static int morph(Builder *b, int first, int second, int t) {
    int fading = multiply(b, first, quarter_sine(b, from_one(b, t)));
    return add(b, fading, multiply(b, second, quarter_sine(b, t)));
}

// 0 at `from` and 1 at `to`.
static int progress(Builder *b, int value, int from, int to) {
    int way = subtract(b, value, from);
    return divide(b, way, subtract(b, to, from));
}

static int smoothstep(Builder *b, int value, int from, int to) {
    if (from == to) return builder_binary(b, OP_BELOW, from, value);
    return builder_unary(b, OP_EASE, progress(b, value, from, to));
}

// A parabola joins the two where they differ by less than the width.
static int smooth_extreme(Builder *b, Op extreme, int u, int v, int width) {
    int sharp = builder_binary(b, extreme, u, v);
    if (width == STEP_ZERO) return sharp;
    int gap = divide(b, builder_unary(b, OP_ABS, subtract(b, u, v)), width);
    int nearness = square(b, builder_binary(b, OP_MAX, from_one(b, gap), STEP_ZERO));
    double depth = number_of(b, width) / (extreme == OP_MIN ? -4 : 4);
    return add(b, sharp, builder_with_number(b, OP_MULTIPLY, nearness, depth));
}

static int terrace(Builder *b, int value, int step, int ramp) {
    int steps = divide(b, value, step), level = builder_unary(b, OP_FLOOR, steps);
    if (ramp == STEP_ZERO) return multiply(b, level, step);
    int left = divide(b, from_one(b, subtract(b, steps, level)), ramp);
    return multiply(b, add(b, level, builder_unary(b, OP_EASE, from_one(b, left))), step);
}

static int distance(Builder *b, const int *point, int dimensions, Site site) {
    int sum = STEP_ZERO;
    for (int axis = 0; axis < dimensions; axis++)
        sum = add(b, sum, square(b, subtract(b, site.axes[axis], point[axis])));
    return builder_unary(b, OP_SQRT, sum);
}

// The inputs are the sum so far, the octave, its weight, the Fold, and the bound that a ridge is folded from.
static int add_octave(Builder *b, const int *in) {
    double fold = number_of(b, in[3]);
    int value = fold == FOLD_NONE ? in[1] : builder_unary(b, OP_ABS, in[1]);
    if (fold == FOLD_RIDGE) value = square(b, from_one(b, divide(b, value, in[4])));
    return add(b, in[0], multiply(b, value, in[2]));
}

int formula_value(Builder *b, Op op, const int *in, int count, Site site) {
    switch (op) {
    case OP_POWER: return power(b, in[0], in[1]);
    case OP_NEGATE: return subtract(b, STEP_ZERO, in[0]);
    case OP_ABOVE: return builder_binary(b, OP_BELOW, in[1], in[0]);
    case OP_CLAMP: return builder_binary(b, OP_MIN, builder_binary(b, OP_MAX, in[0], in[1]), in[2]);
    case OP_MORPH: return morph(b, in[0], in[1], in[2]);
    case OP_SMOOTHSTEP: return smoothstep(b, in[0], in[1], in[2]);
    case OP_SMOOTH_MIN: return smooth_extreme(b, OP_MIN, in[0], in[1], in[2]);
    case OP_SMOOTH_MAX: return smooth_extreme(b, OP_MAX, in[0], in[1], in[2]);
    case OP_REMAP: {
        int share = progress(b, in[0], in[1], in[2]);
        return add(b, in[3], multiply(b, share, subtract(b, in[4], in[3])));
    }
    case OP_TERRACE: return terrace(b, in[0], in[1], in[2]);
    case OP_DISTANCE: return distance(b, in, count, site);
    case OP_ADD_OCTAVE: return add_octave(b, in);
    default: return builder_ternary(b, op, in[0], in[1], in[2]);
    }
}

// To turn features one way, the coordinates turn the other.
static Site rotate(Builder *b, int angle, int axis, Site site) {
    int *u = &site.axes[(axis + 1) % 3], *v = &site.axes[(axis + 2) % 3];
    int cosine = builder_unary(b, OP_COS, angle), sine = builder_unary(b, OP_SIN, angle);
    int u_cosine = multiply(b, *u, cosine), u_sine = multiply(b, *u, sine);
    *u = add(b, u_cosine, multiply(b, *v, sine));
    *v = subtract(b, multiply(b, *v, cosine), u_sine);
    return site;
}

// Whole turns are dropped first, so that x = 1 gives the very bits of x = 0.
static Site round_axis(Builder *b, int radius, int height, Site site) {
    int turns = subtract(b, site.axes[0], builder_unary(b, OP_FLOOR, site.axes[0]));
    int angle = builder_with_number(b, OP_MULTIPLY, turns, 2 * PI);
    site.axes[0] = multiply(b, radius, builder_unary(b, OP_COS, angle));
    site.axes[1] = height;
    site.axes[2] = multiply(b, radius, builder_unary(b, OP_SIN, angle));
    return site;
}

static Site sphere(Builder *b, int radius, Site site) {
    int from_pole = builder_with_number(b, OP_MULTIPLY, site.axes[1], PI);
    int height = multiply(b, radius, builder_unary(b, OP_COS, from_pole));
    return round_axis(b, multiply(b, radius, builder_unary(b, OP_SIN, from_pole)), height, site);
}

static Site shift_each(Builder *b, Op op, const int *amounts, Site site) {
    for (int axis = 0; axis < 3; axis++)
        site.axes[axis] = builder_binary(b, op, site.axes[axis], amounts[axis]);
    return site;
}

Site formula_site(Builder *b, Op op, const int *in, int count, Site site) {
    if (b->failed) return site;
    switch (op) {
    case OP_SCALE: return shift_each(b, OP_DIVIDE, in, site);
    case OP_TRANSLATE: return shift_each(b, OP_SUBTRACT, in, site);
    case OP_WARP: return shift_each(b, OP_ADD, in, site);
    case OP_ROTATE: return rotate(b, in[0], (int)number_of(b, in[1]), site);
    case OP_CYLINDER: return round_axis(b, in[0], site.axes[1], site);
    case OP_SPHERE: return sphere(b, in[0], site);
    case OP_FREQUENCY: return shift_each(b, OP_MULTIPLY, (int[]){in[0], in[0], in[0]}, site);
    case OP_OCTAVE: // a scale, then an offset on each axis
        site.stretch *= number_of(b, in[0]);
        return shift_each(b, OP_ADD, in + 1, shift_each(b, OP_MULTIPLY, (int[]){in[0], in[0], in[0]}, site));
    default:
        for (int axis = 0; axis < count; axis++) site.axes[axis] = in[axis];
        return site;
    }
}
