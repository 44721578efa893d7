// Bounds a program by interval arithmetic.
//
// Rounding to nearest never reverses an order, so for + - * / and the square root, the same arithmetic on the
// bounds holds for the computed values exactly. The other functions are widened by more than their error.
#include "field/evaluate/range.h"

#include <float.h>

#include "base/memory.h"

#define SLACK (16 * DBL_EPSILON)

static Interval between(double low, double high) { return (Interval){low, high}; }

// A NaN stands for a limit that could be anything.
static Interval include(Interval a, double value) {
    return isnan(value) ? INTERVAL_ALL : interval_include(a, value);
}

static Interval within(Interval a, double low, double high) {
    return interval_overlap(a, (Interval){low, high});
}

static Interval widen(Interval a) {
    return (Interval){a.low * (a.low < 0 ? 1 + SLACK : 1 - SLACK),
                      a.high * (a.high < 0 ? 1 - SLACK : 1 + SLACK)};
}

static bool holds_zero(Interval a) { return interval_holds(a, 0); }

// For an operation that only rises, or only falls, with each input while the others are held.
static Interval at_corners(Primitive op, Interval a, Interval b, Interval c) {
    Interval range = INTERVAL_EMPTY;
    for (int corner = 0; corner < 1 << PRIMITIVES[op].arity; corner++) {
        double u = corner & 1 ? a.high : a.low, v = corner & 2 ? b.high : b.low;
        range = include(range, arithmetic_value(op, u, v, corner & 4 ? c.high : c.low));
    }
    return range;
}

// Whether the interval may hold `phase` plus some whole number of turns.
static bool reaches(Interval a, double phase) {
    return floor((a.high - phase) / (2 * PI) + 1e-6) >= ceil((a.low - phase) / (2 * PI) - 1e-6);
}

// A sine that is 1 at `crest`.
static Interval wave(Primitive op, Interval a, double crest) {
    if (interval_magnitude(a) > 1e6) return (Interval){-1, 1};
    Interval range = widen(at_corners(op, a, a, a));
    if (reaches(a, crest)) range.high = 1;
    if (reaches(a, crest + PI)) range.low = -1;
    return within(range, -1, 1);
}

// A step times itself is never negative.
static Interval product(const Step *step, Interval a, Interval b) {
    if (step->inputs[0] == step->inputs[1]) a = b = interval_abs(a);
    return at_corners(PRIM_CHAIN, a, b, b);
}

static Interval power(Interval base, Interval exponent) {
    Interval sizes = widen(at_corners(PRIM_POWER, interval_abs(base), exponent, exponent));
    if (base.low >= 0) return sizes;
    double n = exponent.low;
    if (n != exponent.high) return (Interval){-sizes.high, sizes.high};
    if (n != floor(n)) return include(power((Interval){0, fmax(base.high, 0)}, exponent), 0);
    if (fmod(n, 2) == 0) return sizes;
    return n < 0 && holds_zero(base) ? INTERVAL_ALL : widen(at_corners(PRIM_POWER, base, exponent, exponent));
}

// Away from the cut along the negative x axis, an angle only rises or only falls with each coordinate.
static Interval angles(Interval y, Interval x) {
    if (x.low < 0 && y.low < 0 && y.high >= 0) return (Interval){-PI, PI};
    return within(widen(at_corners(PRIM_ATAN2, y, x, x)), -PI, PI);
}

static Interval mix(Interval a, Interval b, Interval t) {
    Interval range = at_corners(PRIM_MIX, a, b, t);
    double error = SLACK * (interval_magnitude(a) + interval_magnitude(b)) * (1 + interval_magnitude(t));
    Interval padded = {range.low - error, range.high + error};
    bool never_negative = a.low >= 0 && b.low >= 0 && t.low >= 0 && t.high <= 1;
    return never_negative ? within(padded, 0, INFINITY) : padded;
}

static Interval range_column(const Step *step, Interval u, Interval v, Interval t, bool rounding) {
    if (step->is_slope) return INTERVAL_ALL;
    // clang-format off
    switch (step->op) {
#define PRIMITIVE(id, name, arity, traits, value, slope, range) case id: return range;
#include "field/graph/primitives.def"
    }
    // clang-format on
    __builtin_unreachable();
}

Interval step_range(const Step *step, Interval u, Interval v, Interval t, bool rounding) {
    Interval own = range_column(step, u, v, t, rounding);
    return (Interval){isnan(own.low) ? -INFINITY : own.low, isnan(own.high) ? INFINITY : own.high};
}

Interval range_with_floats(Interval range) {
    volatile float low = (float)range.low, high = (float)range.high; // or GCC 12 drops the rounding
    return interval_hull(range, (Interval){low, high});
}

bool program_range(const Program *program, bool rounding, Interval *range, Error *error) {
    Interval *ranges = memory_zeroed(program->count, sizeof *ranges, error);
    if (!ranges) return false;
    for (int i = 1; i < program->count; i++) {
        const int *inputs = program->steps[i].inputs;
        ranges[i] =
            step_range(&program->steps[i], ranges[inputs[0]], ranges[inputs[1]], ranges[inputs[2]], rounding);
    }
    *range = ranges[program->results[0]];
    if (rounding) *range = range_with_floats(*range);
    memory_free(ranges);
    return true;
}
