#include "base/math/rows.h"

#include "base/math/arctangent.h"
#include "base/math/hyperbolic.h"
#include "base/math/sine.h"

#define EACH_VECTOR(expression)                                                                              \
    for (int i = 0; i < count; i += REAL_LANES) doubles_store(result + i, (expression))

// Two short loops, since the processor overlaps more of their rounds than it would of one long loop's.
static void sin_row(const double *x, unsigned quarters, double *result, int count) {
    enum { BATCH = 128 };
    Angle angles[BATCH / REAL_LANES];
    for (; count > 0; x += BATCH, result += BATCH, count -= BATCH) {
        int vectors = (count < BATCH ? count : BATCH) / REAL_LANES;
        for (int i = 0; i < vectors; i++) angles[i] = reduce_angle(doubles_load(x + i * REAL_LANES));
        // Smooth values mostly need one polynomial. On rough ones, choosing would cost more than it saves.
        if (fabs(x[1] - x[0]) + fabs(x[3] - x[2]) + fabs(x[5] - x[4]) < 2.0 / REAL_LANES)
            for (int i = 0; i < vectors; i++)
                doubles_store(result + i * REAL_LANES,
                              sin_of_angle(angles[i], quarters, is_mixed(angles[i])));
        else
            for (int i = 0; i < vectors; i++)
                doubles_store(result + i * REAL_LANES, sin_of_angle(angles[i], quarters, true));
    }
}

void SIMD_NAME(portable_sin_row)(const double *x, double *result, int count) { sin_row(x, 0, result, count); }
void SIMD_NAME(portable_cos_row)(const double *x, double *result, int count) { sin_row(x, 1, result, count); }

void SIMD_NAME(portable_exp_row)(const double *x, double *result, int count) {
    EACH_VECTOR(real_exp(doubles_load(x + i)));
}

void SIMD_NAME(portable_log_row)(const double *x, double *result, int count) {
    EACH_VECTOR(real_log(doubles_load(x + i)));
}

void SIMD_NAME(portable_pow_row)(const double *x, const double *y, double *result, int count) {
    EACH_VECTOR(real_pow(doubles_load(x + i), doubles_load(y + i)));
}

void SIMD_NAME(portable_tanh_row)(const double *x, double *result, int count) {
    EACH_VECTOR(real_tanh(doubles_load(x + i)));
}

void SIMD_NAME(portable_atan2_row)(const double *up, const double *across, double *result, int count) {
    EACH_VECTOR(real_atan2(doubles_load(up + i), doubles_load(across + i)));
}
