// The compiler makes vector code of the value column of primitives.def; base/math has the elementary
// functions.
#include "field/evaluate/block/arithmetic.h"

#include "base/math/rows.h"
#include "base/simd.h"

#define EACH(expression) _Pragma("omp simd") for (int i = 0; i < count; i++) result[i] = (expression)

// Inlined for each primitive, whose value in the table is the loop.
SIMD_INLINE void apply_table(Primitive op, int arity, const RowInput *inputs, double *restrict result,
                             int count) {
    RowInput u = inputs[0], v = arity > 1 ? inputs[1] : u, t = arity > 2 ? inputs[2] : u;
    const double *end = result + count;
    do {
#pragma omp simd
        for (int i = 0; i < ARITHMETIC_GRAIN; i++)
            result[i] = arithmetic_value(op, u.values[i], v.values[i], t.values[i]);
        u.values += u.step * ARITHMETIC_GRAIN, v.values += v.step * ARITHMETIC_GRAIN,
            t.values += t.step * ARITHMETIC_GRAIN;
    } while ((result += ARITHMETIC_GRAIN) < end);
}

static const double ZEROS[ARITHMETIC_GRAIN];

static void apply_unary(UnaryMathRow *function, RowInput u, double *restrict result, int count) {
    if (!u.step) SIMD_NAME(row_fill)(*u.values, result, count);
    function(u.step ? u.values : result, result, count);
}

static void apply_binary(Primitive op, const RowInput *inputs, double *restrict result, int count) {
    _Alignas(64) double u[ARITHMETIC_MAX_ROW], v[ARITHMETIC_MAX_ROW];
    apply_table(PRIM_ADD, 2, (RowInput[]){inputs[0], {ZEROS}}, u, count); // which turns -0 into 0
    apply_table(PRIM_ADD, 2, (RowInput[]){inputs[1], {ZEROS}}, v, count);
    (op == PRIM_POWER ? SIMD_NAME(portable_pow_row) : SIMD_NAME(portable_atan2_row))(u, v, result, count);
    if (op == PRIM_POWER) EACH(has_power(u[i], v[i]) ? result[i] : 0);
}

SIMD_INLINE void apply(Primitive op, int arity, const RowInput *inputs, double *restrict result, int count) {
    if (op == PRIM_SIN) {
        apply_unary(SIMD_NAME(portable_sin_row), inputs[0], result, count);
    } else if (op == PRIM_COS) {
        apply_unary(SIMD_NAME(portable_cos_row), inputs[0], result, count);
    } else if (op == PRIM_EXP) {
        apply_unary(SIMD_NAME(portable_exp_row), inputs[0], result, count);
    } else if (op == PRIM_TANH) {
        apply_unary(SIMD_NAME(portable_tanh_row), inputs[0], result, count);
    } else if (op == PRIM_LOG) {
        apply_table(PRIM_MAX, 2, (RowInput[]){inputs[0], {ZEROS}}, result, count);
        SIMD_NAME(portable_log_row)(result, result, count);
    } else if (op == PRIM_POWER || op == PRIM_ATAN2) {
        apply_binary(op, inputs, result, count);
    } else if (op == PRIM_MODULO && inputs[0].step && !inputs[1].step && *inputs[1].values == 1) {
        const double *values = inputs[0].values;
        EACH(modulo(values[i], 1)); // fract, which needs no division
    } else {
        apply_table(op, arity, inputs, result, count);
    }
}

void SIMD_NAME(row_apply)(Primitive op, const RowInput *inputs, double *restrict result, int count) {
    // clang-format off
    switch (op) {
#define PRIMITIVE(id, ...) case id: break;
#define ARITHMETIC(id, name, arity, ...) case id: apply(id, arity, inputs, result, count); break;
#include "field/graph/primitives.def"
    }
    // clang-format on
}

void SIMD_NAME(row_fill)(double value, double *result, int count) { EACH(value); }

// Adding 1 to an exponent carries into the top bit only if the number is not finite.
bool SIMD_NAME(row_widen)(const float *values, double *restrict result, int count) {
    uint32_t carries = 0;
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        carries |= (bits & 0x7f800000) + 0x00800000;
        result[i] = values[i];
    }
    return !(carries >> 31);
}

void SIMD_NAME(row_copy)(const double *values, double *restrict result, int count) { EACH(values[i] + 0); }

static inline float tidy(float value) { return value == value ? value + 0 : NAN; }

void SIMD_NAME(row_narrow)(const double *values, float *restrict result, int count) {
    EACH(tidy((float)values[i]));
}
