// What a field can be made of, and the arithmetic of the primitive operations.
#pragma once

#include <math.h>
#include <stdbool.h>

#include "base/portable_math.h"

typedef enum {
    // Sources.
    OP_CONSTANT,
    OP_X,
    OP_Y,
    OP_Z,
    OP_NOISE,    // of a Noise
    OP_SURFACE,  // of a Surface: an interpolated grid
    OP_CALLBACK, // of a Callback

    // Primitives of one input...
    OP_CURVE, // through a Curve
    OP_COPY,
    OP_ABS,
    OP_FLOOR,
    OP_SQRT,
    OP_SIN,
    OP_COS,
    OP_EXP,
    OP_LOG,
    OP_EASE, // the smoothstep from 0 to 1
    // ...of two...
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_CHAIN, // the chain rule's product, in which 0 times anything is 0
    OP_MODULO,
    OP_POWER,
    OP_MIN,
    OP_MAX,
    OP_BELOW,
    // ...and of three.
    OP_SELECT,
    OP_MIX,

    // The rest never reach a program: formulas.c spells them out in primitives.
    OP_NEGATE,
    OP_ABOVE,
    OP_CLAMP,
    OP_MORPH,
    OP_SMOOTHSTEP,
    OP_SMOOTH_MIN,
    OP_SMOOTH_MAX,
    OP_REMAP,
    OP_TERRACE,
    OP_DISTANCE,
    OP_ADD_OCTAVE,

    // These read their first input somewhere else.
    OP_SCALE,
    OP_TRANSLATE,
    OP_ROTATE,
    OP_WARP,
    OP_AT,
    OP_CYLINDER,
    OP_SPHERE,
    OP_FREQUENCY,
    OP_OCTAVE,
    OP_DERIVATIVE,
} Op;

static inline int op_input_count(Op op) {
    if (op <= OP_Z) return 0;
    if (op <= OP_CALLBACK) return 3;
    if (op <= OP_EASE) return 1;
    return op <= OP_BELOW ? 2 : 3;
}

// Unlike fmin and fmax, these pass a NaN on, so that a void stays a void.
static inline double lower_of(double a, double b) { return a < b || a != a ? a : b; }
static inline double higher_of(double a, double b) { return a > b || a != a ? a : b; }

static inline double ease(double t) {
    t = lower_of(higher_of(t, 0), 1);
    return lower_of(t * t * (3 - 2 * t), 1);
}

// Rounding can leave the remainder just outside its interval.
static inline double modulo(double a, double b) {
    return lower_of(higher_of(a - floor(a / b) * b, lower_of(b, 0)), higher_of(b, 0));
}

// A negative number has no fractional power, so that is taken to be 0, like its square root.
static inline bool has_power(double a, double b) { return !(a < 0 && b != floor(b)); }

// Beyond this every power is 0, 1 or infinite already, and SLEEF's overflows on the way to 0.
static inline double power_exponent(double b) { return lower_of(higher_of(b, -1e30), 1e30); }

// For the primitives from OP_COPY on. Inlined, so that a loop with a constant `op` becomes vector code.
static inline __attribute__((always_inline)) double op_apply(Op op, double a, double b, double c) {
    switch (op) {
    case OP_ABS: return fabs(a);
    case OP_FLOOR: return floor(a);
    case OP_SQRT: return sqrt(higher_of(a, 0));
    case OP_SIN: return portable_sin(a);
    case OP_COS: return portable_cos(a);
    case OP_EXP: return portable_exp(a);
    case OP_LOG: return portable_log(higher_of(a, 0));
    case OP_EASE: return ease(a);
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return a / b;
    case OP_CHAIN: return a == 0 || b == 0 ? 0 : a * b;
    case OP_MODULO: return modulo(a, b);
    case OP_POWER: return has_power(a, b) ? portable_pow(a + 0, power_exponent(b)) : 0;
    case OP_MIN: return lower_of(a, b);
    case OP_MAX: return higher_of(a, b);
    case OP_BELOW: return a < b ? 1 : 0;
    case OP_SELECT: return a > 0 ? b : c;
    case OP_MIX: return a * (1 - c) + b * c;
    default: return a;
    }
}
