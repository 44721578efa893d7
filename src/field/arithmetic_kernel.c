// The compiler makes vector code of op_apply's plain arithmetic; SLEEF supplies the elementary functions.
#include "field/arithmetic.h"

#include <sleef.h>

#include "base/simd.h"

// How SLEEF is called: on vectors, or where this build knows none of them, on one number at a time.
#ifdef __x86_64__
enum { LANES = SIMD_LANES / 2 };
#define LOAD(from) doubles_load(from)
#define STORE(to, value) doubles_store(to, value)
#else
enum { LANES = 1 };
#define LOAD(from) (*(from))
#define STORE(to, value) (*(to) = (value))
#endif

#if SIMD_LANES == 16
#define SLEEF(name, error) Sleef_cinz_##name##d8_##error##avx512fnofma
#elif SIMD_LANES == 8
#define SLEEF(name, error) Sleef_cinz_##name##d4_##error##avx
#elif defined(__x86_64__)
#define SLEEF(name, error) Sleef_cinz_##name##d2_##error##sse2
#else
#define SLEEF(name, error) Sleef_cinz_##name##d1_##error##purec
#endif

#define EACH(expression) _Pragma("omp simd") for (int i = 0; i < count; i++) result[i] = (expression)

#define EACH_VECTOR(expression)                                                                              \
    for (int i = 0; i < count; i += LANES) STORE(result + i, (expression))

#define PLAIN(op)                                                                                            \
    case op: EACH(op_apply(op, a[i], b[i], c[i])); break

void SIMD_NAME(row_apply)(Op op, const double *const inputs[3], double *restrict result, int count) {
    const double *a = inputs[0], *b = inputs[1], *c = inputs[2];
    switch (op) {
        PLAIN(OP_ABS); // NOLINT(bugprone-branch-clone): the check cannot see inside an OpenMP loop
        PLAIN(OP_FLOOR);
        PLAIN(OP_SQRT);
        PLAIN(OP_EASE);
        PLAIN(OP_ADD);
        PLAIN(OP_SUBTRACT);
        PLAIN(OP_MULTIPLY);
        PLAIN(OP_DIVIDE);
        PLAIN(OP_CHAIN);
        PLAIN(OP_MODULO);
        PLAIN(OP_MIN);
        PLAIN(OP_MAX);
        PLAIN(OP_BELOW);
        PLAIN(OP_SELECT);
        PLAIN(OP_MIX);
    case OP_SIN:
    case OP_COS:
        // These quicker forms can be 3.5 units out in the last place, which must not take them past 1.
        EACH_VECTOR(op == OP_SIN ? SLEEF(sin, u35)(LOAD(a + i)) : SLEEF(cos, u35)(LOAD(a + i)));
        EACH(lower_of(higher_of(result[i], -1), 1));
        break;
    case OP_EXP: EACH_VECTOR(SLEEF(exp, u10)(LOAD(a + i))); break;
    case OP_LOG:
        EACH(higher_of(a[i], 0));
        EACH_VECTOR(SLEEF(log, u35)(LOAD(result + i)));
        break;
    case OP_POWER:
        EACH(power_exponent(b[i]));
        EACH_VECTOR(SLEEF(pow, u10)(LOAD(a + i) + 0, LOAD(result + i)));
        EACH(has_power(a[i], b[i]) ? result[i] : 0);
        break;
    default: EACH(a[i]);
    }
}

void SIMD_NAME(row_fill)(double value, double *result, int count) { EACH(value); }

void SIMD_NAME(row_widen)(const float *values, double *restrict result, int count) { EACH(values[i]); }

static inline float tidy(float value) { return value == value ? value + 0 : NAN; }

void SIMD_NAME(row_narrow)(const double *values, float *restrict result, int count) {
    EACH(tidy((float)values[i]));
}
