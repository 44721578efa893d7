// Differentiates forwards: in the order of the steps, each one's derivative is spelt from those of its inputs
// by the slope column of primitives.def. A derivative of STEP_ZERO costs nothing.
#include "field/program/differentiate.h"

#include "base/memory.h"
#include "field/program/spelling.h"

static int times(Builder *b, int factor, int change) {
    return change == STEP_ZERO ? STEP_ZERO : builder_binary(b, PRIM_CHAIN, factor, change);
}

static int if_positive(Builder *b, int test, int yes) {
    return builder_ternary(b, PRIM_SELECT, test, yes, STEP_ZERO);
}

static int if_below(Builder *b, int left, int right, int yes, int no) {
    return builder_ternary(b, PRIM_SELECT, builder_binary(b, PRIM_BELOW, left, right), yes, no);
}

// A source or a curve knows its own slope along each input.
static int own_slopes(Builder *b, Step step, const int changes[PRIMITIVE_MAX_ARITY]) {
    int sum = STEP_ZERO;
    step.is_slope = true;
    for (step.axis = 0; step.axis < PRIMITIVE_MAX_ARITY; step.axis++)
        if (changes[step.axis] != STEP_ZERO)
            sum = add(b, sum, times(b, builder_add(b, step), changes[step.axis]));
    return sum;
}

static int product_slope(Builder *b, int u, int v, int du, int dv) {
    int first = times(b, v, du);
    return add(b, first, times(b, u, dv));
}

static int power_slope(Builder *b, int value, int base, int exponent, int base_change, int exponent_change) {
    int lower = builder_binary(b, PRIM_POWER, base, builder_with_number(b, PRIM_SUBTRACT, exponent, 1));
    int size = builder_unary(b, PRIM_ABS, base), by_base = if_positive(b, size, times(b, exponent, lower));
    int by_exponent = if_positive(b, base, times(b, value, builder_unary(b, PRIM_LOG, base)));
    int first = times(b, by_base, base_change);
    return add(b, first, times(b, by_exponent, exponent_change));
}

// The origin, where the angle jumps, is given a slope of 0.
static int angle_slope(Builder *b, int y, int x, int dy, int dx) {
    int y_squared = square(b, y), radius_squared = add(b, y_squared, square(b, x));
    int rise = times(b, x, dy), turn = subtract(b, rise, times(b, y, dx));
    return if_positive(b, radius_squared, divide(b, turn, radius_squared));
}

static int ease_slope(Builder *b, int t) {
    int hump = times(b, t, from_one(b, t));
    return builder_with_number(b, PRIM_MULTIPLY, builder_binary(b, PRIM_MAX, hump, STEP_ZERO), 6);
}

static int mix_slope(Builder *b, int u, int v, int t, const int changes[PRIMITIVE_MAX_ARITY]) {
    int held = builder_ternary(b, PRIM_MIX, changes[0], changes[1], t);
    return add(b, held, times(b, subtract(b, v, u), changes[2]));
}

// The derivative of the step `value`, given those of its inputs.
static int chain(Builder *b, int value, const int changes[PRIMITIVE_MAX_ARITY]) {
    Step step = b->steps[value];
    int u = step.inputs[0], v = step.inputs[1], t = step.inputs[2];
    int du = changes[0], dv = changes[1], dt = changes[2];
    // clang-format off
    switch (step.op) {
#define PRIMITIVE(id, name, arity, traits, formula, slope, range) case id: return slope;
#include "field/graph/primitives.def"
    }
    // clang-format on
    __builtin_unreachable();
}

// Marks the steps that the result needs with a change of -1.
static void mark_needed(const Builder *builder, int result, int variable, int *changes) {
    changes[result] = -1;
    for (int i = result; i > variable; i--)
        for (int input = 0; changes[i] && input < PRIMITIVE_MAX_ARITY; input++)
            if (builder->steps[i].inputs[input] > variable) changes[builder->steps[i].inputs[input]] = -1;
}

int builder_differentiate(Builder *builder, int result, int variable) {
    if (builder->failed || result < variable) return STEP_ZERO;
    int *changes = memory_zeroed(result + 1, sizeof *changes, builder->error);
    builder->failed = !changes;
    if (!changes) return STEP_ZERO;
    mark_needed(builder, result, variable, changes);
    changes[variable] = builder_constant(builder, 1);
    for (int i = variable + 1; i <= result && !builder->failed; i++) {
        if (!changes[i]) continue;
        int own[PRIMITIVE_MAX_ARITY];
        bool varies = false;
        for (int input = 0; input < PRIMITIVE_MAX_ARITY; input++) {
            own[input] = changes[builder->steps[i].inputs[input]];
            varies |= own[input] != STEP_ZERO;
        }
        changes[i] = varies ? chain(builder, i, own) : STEP_ZERO;
    }
    int change = builder->failed ? STEP_ZERO : changes[result];
    memory_free(changes);
    return change;
}
