// Adds the steps of an exact derivative to a program, by the chain rule. A derivative of STEP_ZERO costs
// nothing.
#include "base/memory.h"
#include "field/builder.h"

static int times(Builder *b, int factor, int change) {
    return change == STEP_ZERO ? STEP_ZERO : builder_binary(b, OP_CHAIN, factor, change);
}

static int plus(Builder *b, int first, int second) { return builder_binary(b, OP_ADD, first, second); }
static int minus(Builder *b, int first, int second) { return builder_binary(b, OP_SUBTRACT, first, second); }
static int over(Builder *b, int first, int second) { return builder_binary(b, OP_DIVIDE, first, second); }

static int if_positive(Builder *b, int test, int yes) {
    return builder_ternary(b, OP_SELECT, test, yes, STEP_ZERO);
}

static int if_below(Builder *b, int left, int right, int yes, int no) {
    return builder_ternary(b, OP_SELECT, builder_binary(b, OP_BELOW, left, right), yes, no);
}

// A source or a curve knows its own slope along each input.
static int through_slopes(Builder *b, Step step, const int changes[3]) {
    int sum = STEP_ZERO;
    for (int input = 0; input < 3; input++) {
        step.slope = input + 1;
        if (changes[input] != STEP_ZERO) sum = plus(b, sum, times(b, builder_add(b, step), changes[input]));
    }
    return sum;
}

static int through_power(Builder *b, int value, int base, int exponent, const int changes[3]) {
    int lower = builder_binary(b, OP_POWER, base, builder_with_number(b, OP_SUBTRACT, exponent, 1));
    int by_base = if_positive(b, builder_unary(b, OP_ABS, base), times(b, exponent, lower));
    int by_exponent = if_positive(b, base, times(b, value, builder_unary(b, OP_LOG, base)));
    return plus(b, times(b, by_base, changes[0]), times(b, by_exponent, changes[1]));
}

static int ease_slope(Builder *b, int t) {
    int hump = times(b, t, minus(b, builder_constant(b, 1), t));
    return builder_with_number(b, OP_MULTIPLY, builder_binary(b, OP_MAX, hump, STEP_ZERO), 6);
}

// At a tie, OP_ABS, OP_MIN and OP_MAX all take the side where their first input is the greater, so a formula
// whose creases cancel, such as the smooth minimum, gets its true slope.
static int chain(Builder *b, int value, const int changes[3]) {
    Step step = b->steps[value];
    int u = step.inputs[0], v = step.inputs[1], w = step.inputs[2], du = changes[0], dv = changes[1];
    switch (step.op) {
    case OP_NOISE:
    case OP_SURFACE:
    case OP_CURVE: return through_slopes(b, step, changes);
    case OP_COPY: return du;
    case OP_ABS: return if_below(b, u, STEP_ZERO, minus(b, STEP_ZERO, du), du);
    case OP_SQRT: return if_positive(b, u, over(b, du, plus(b, value, value)));
    case OP_SIN: return times(b, builder_unary(b, OP_COS, u), du);
    case OP_COS: return minus(b, STEP_ZERO, times(b, builder_unary(b, OP_SIN, u), du));
    case OP_EXP: return times(b, value, du);
    case OP_LOG: return if_positive(b, u, over(b, du, u));
    case OP_EASE: return times(b, ease_slope(b, u), du);
    case OP_ADD: return plus(b, du, dv);
    case OP_SUBTRACT: return minus(b, du, dv);
    case OP_MULTIPLY: {
        int first = times(b, v, du);
        return plus(b, first, times(b, u, dv));
    }
    case OP_DIVIDE: return over(b, minus(b, du, times(b, value, dv)), v);
    case OP_MODULO: return minus(b, du, times(b, builder_unary(b, OP_FLOOR, over(b, u, v)), dv));
    case OP_POWER: return through_power(b, value, u, v, changes);
    case OP_MIN: return if_below(b, u, v, du, dv);
    case OP_MAX: return if_below(b, u, v, dv, du);
    case OP_SELECT: return builder_ternary(b, OP_SELECT, u, dv, changes[2]);
    case OP_MIX: {
        int held = builder_ternary(b, OP_MIX, du, dv, w);
        return plus(b, held, times(b, minus(b, v, u), changes[2]));
    }
    default: return STEP_ZERO; // level wherever it is continuous
    }
}

// Marks the steps that the result needs with a change of -1.
static void mark_needed(const Builder *builder, int result, int variable, int *changes) {
    changes[result] = -1;
    for (int i = result; i > variable; i--)
        for (int input = 0; changes[i] && input < 3; input++)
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
        const int *inputs = builder->steps[i].inputs;
        int own[3] = {changes[inputs[0]], changes[inputs[1]], changes[inputs[2]]};
        changes[i] = own[0] || own[1] || own[2] ? chain(builder, i, own) : STEP_ZERO;
    }
    int change = builder->failed ? STEP_ZERO : changes[result];
    memory_free(changes);
    return change;
}
