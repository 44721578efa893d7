// The compiler makes vector code of the value column of primitives.def; base/math has the elementary
// functions.
#include "field/evaluate/block/arithmetic.h"

#include "base/math/rows.h"
#include "base/simd.h"

#define EACH(expression) _Pragma("omp simd") for (int i = 0; i < count; i++) result[i] = (expression)

// Inlined for each primitive. Those that are not named here have the table's own value as their loop.
SIMD_INLINE void apply(Primitive op, const double *u, const double *v, const double *t,
                       double *restrict result, int count) {
    if (op == PRIM_SIN) {
        SIMD_NAME(portable_sin_row)(u, result, count);
    } else if (op == PRIM_COS) {
        SIMD_NAME(portable_cos_row)(u, result, count);
    } else if (op == PRIM_EXP) {
        SIMD_NAME(portable_exp_row)(u, result, count);
    } else if (op == PRIM_TANH) {
        SIMD_NAME(portable_tanh_row)(u, result, count);
    } else if (op == PRIM_ATAN2) {
        _Alignas(64) double across[ARITHMETIC_MAX_ROW];
        SIMD_NAME(row_copy)(v, across, count);
        SIMD_NAME(row_copy)(u, result, count);
        SIMD_NAME(portable_atan2_row)(result, across, result, count);
    } else if (op == PRIM_LOG) {
        EACH(higher_of(u[i], 0));
        SIMD_NAME(portable_log_row)(result, result, count);
    } else if (op == PRIM_POWER) {
        EACH(u[i] + 0);
        SIMD_NAME(portable_pow_row)(result, v, result, count);
        EACH(has_power(u[i], v[i]) ? result[i] : 0);
    } else {
        EACH(arithmetic_value(op, u[i], v[i], t[i]));
    }
}

void SIMD_NAME(row_apply)(Primitive op, const double *const inputs[ARITHMETIC_MAX_ARITY],
                          double *restrict result, int count) {
    const double *u = inputs[0], *v = inputs[1], *t = inputs[2];
    // clang-format off
    switch (op) {
#define PRIMITIVE(id, ...) case id: break;
#define ARITHMETIC(id, ...) case id: apply(id, u, v, t, result, count); break;
#include "field/graph/primitives.def"
    }
    // clang-format on
}

void SIMD_NAME(row_fill)(double value, double *result, int count) { EACH(value); }

void SIMD_NAME(row_widen)(const float *values, double *restrict result, int count) { EACH(values[i]); }

void SIMD_NAME(row_copy)(const double *values, double *restrict result, int count) { EACH(values[i] + 0); }

static inline float tidy(float value) { return value == value ? value + 0 : NAN; }

void SIMD_NAME(row_narrow)(const double *values, float *restrict result, int count) {
    EACH(tidy((float)values[i]));
}
