// The primitives of primitives.def: their ids, what is known of each, and the values of the arithmetic ones.
#pragma once

#include <math.h>
#include <stdbool.h>

#include "base/axes.h"
#include "base/portable_math.h"

typedef enum {
#define PRIMITIVE(id, ...) id,
#include "field/graph/primitives.def"
} Primitive;

enum {
    ARITHMETIC_MAX_ARITY = 3,
    // A noise has an input for each axis.
    PRIMITIVE_MAX_ARITY = (int)AXIS_COUNT > ARITHMETIC_MAX_ARITY ? AXIS_COUNT : ARITHMETIC_MAX_ARITY,
};

enum {
    TRAIT_NONE = 0,
    TRAIT_UNFOLDED = 1, // stays a step even when its inputs are constants
    TRAIT_REPEATS = 2,  // can make a field tile
};

typedef struct {
    const char *name;
    int arity, traits;
    bool is_arithmetic;
} PrimitiveFacts;

extern const PrimitiveFacts PRIMITIVES[];
extern const int PRIMITIVE_COUNT;

// Unlike fmin and fmax, these pass a NaN on, so that a void stays a void.
// Each is two choices, since GCC makes no vector code of a chain of these if they are one choice with ||.
static inline double lower_of(double a, double b) {
    double lower = a < b ? a : b;
    return a != a ? a : lower;
}

static inline double higher_of(double a, double b) {
    double higher = a > b ? a : b;
    return a != a ? a : higher;
}

static inline double ease(double t) {
    t = lower_of(higher_of(t, 0), 1);
    return lower_of(t * t * (3 - 2 * t), 1);
}

// SSE2 has no instruction for floor, so the compiler would make no vector code of it. Adding 2^52 rounds a
// smaller number to a whole one, and all larger ones are whole.
static inline double floor_of(double a) {
#if defined __SSE2__ && !defined __SSE4_1__
    double nearest = copysign((fabs(a) + 0x1p52) - 0x1p52, a);
    double below = nearest - (nearest > a ? 1 : 0.0);
    return fabs(a) < 0x1p52 ? below : a;
#else
    return floor(a);
#endif
}

// Rounding can leave the remainder just outside its interval.
static inline double modulo(double a, double b) {
    return lower_of(higher_of(a - floor_of(a / b) * b, lower_of(b, 0)), higher_of(b, 0));
}

// A negative number has no fractional power, so that is taken to be 0, like its square root.
static inline bool has_power(double a, double b) { return !(a < 0 && b != floor_of(b)); }

// NaN for a primitive that is not arithmetic. Inlined, so that a loop with a constant `op` becomes vector
// code.
static inline __attribute__((always_inline)) double arithmetic_value(Primitive op, double u, double v,
                                                                     double t) {
    // clang-format off
    switch (op) {
#define PRIMITIVE(id, ...) case id: break;
#define ARITHMETIC(id, name, arity, traits, value, slope, range) case id: return value;
#include "field/graph/primitives.def"
    }
    // clang-format on
    return NAN;
}
