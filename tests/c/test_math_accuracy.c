// Holds the elementary functions against MPFR, which also knows the special cases of C99's Annex F.
// An argument sets the number of cases for each function.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>
#include <mpfr.h>

#include "math_cases.h"

enum { PRECISION = 128 };
static int case_count = 30000;

typedef struct {
    const char *name;
    double limit; // in units in the last place, for results that are not subnormal
    Case (*make)(int kind);
    double (*unary)(double);
    int (*true_unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    double (*binary)(double, double);
    int (*true_binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
} Function;

static int true_log_base(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr base, mpfr_rnd_t rounding) {
    MPFR_DECL_INIT(divisor, PRECISION);
    mpfr_log(divisor, base, rounding);
    mpfr_log(result, x, rounding);
    return mpfr_div(result, result, divisor, rounding);
}

enum { SIN, COS, TAN };
static Function functions[] = {
    [SIN] = {"sin", 0.9, angle_case, portable_sin, mpfr_sin},
    [COS] = {"cos", 0.9, angle_case, portable_cos, mpfr_cos},
    [TAN] = {"tan", 0.7, angle_case, portable_tan, mpfr_tan},
    {"asin", 0.7, sine_case, portable_asin, mpfr_asin},
    {"acos", 0.7, sine_case, portable_acos, mpfr_acos},
    {"atan2", 0.55, point_case, .binary = portable_atan2, mpfr_atan2},
    {"tanh", 0.7, tanh_case, portable_tanh, mpfr_tanh},
    {"exp", 0.55, exp_case, portable_exp, mpfr_exp},
    {"log", 0.9, log_case, portable_log, mpfr_log},
    {"log_base", 0.55, log_case, .binary = portable_log_base, true_log_base},
    {"pow", 0.6, pow_case, .binary = portable_pow, mpfr_pow},
};

// Fails if the error is too large. Gives it, or 0 where the result is not a normal number.
static double check(const Function *function, Case at) {
    MPFR_DECL_INIT(x, DBL_MANT_DIG);
    MPFR_DECL_INIT(y, DBL_MANT_DIG);
    MPFR_DECL_INIT(truth, PRECISION);
    mpfr_set_d(x, at.x, MPFR_RNDN);
    mpfr_set_d(y, at.y, MPFR_RNDN);
    double result = function->unary ? function->unary(at.x) : function->binary(at.x, at.y);
    if (function->unary)
        function->true_unary(truth, x, MPFR_RNDN);
    else
        function->true_binary(truth, x, y, MPFR_RNDN);

    double nearest = mpfr_get_d(truth, MPFR_RNDN), error = INFINITY;
    if (!mpfr_regular_p(truth) || isinf(nearest)) {
        if (bits_but_for_nan(result) == bits_but_for_nan(nearest)) error = 0;
    } else if (!signbit(result) == !signbit(nearest)) {
        long last_place = isnormal(nearest) ? mpfr_get_exp(truth) - DBL_MANT_DIG : -1074;
        mpfr_sub_d(truth, truth, result, MPFR_RNDN);
        mpfr_mul_2si(truth, truth, -last_place, MPFR_RNDN);
        error = fabs(mpfr_get_d(truth, MPFR_RNDN));
    }
    if (!(error < (isnormal(nearest) ? function->limit : 0.9)))
        fail_msg("%s(%a, %a) is %a, not %a: %g units out", function->name, at.x, at.y, result, nearest,
                 error);
    return isnormal(nearest) ? error : 0;
}

static void is_accurate(void **state) {
    const Function *function = *state;
    double worst = 0;
    for (int i = 0; i < case_count; i++) worst = fmax(worst, check(function, case_at(function->make, i)));
    print_message("%s is at most %.3f units out\n", function->name, worst);
}

// m 2^e is nearest to a multiple of pi / 2 when m is a denominator in the continued fraction of 2^e / (pi /
// 2).
static void angles_nearest_to_quarter_turns_are_accurate(void **state) {
    (void)state;
    MPFR_DECL_INIT(rest, 1400);
    double least = 1;
    for (int exponent = -52; exponent <= DBL_MAX_EXP - DBL_MANT_DIG; exponent++) {
        mpfr_const_pi(rest, MPFR_RNDN);
        mpfr_d_div(rest, ldexp(2, exponent), rest, MPFR_RNDN);
        for (double before = 0, m = 1; m < 0x1p53;) {
            Case at = {ldexp(m, exponent)};
            if (m > 0x1p40 || exponent < 0) {
                for (int i = SIN; i <= TAN; i++) check(&functions[i], at);
                least = fmin(least, fabs(portable_cos(at.x)));
            }
            mpfr_frac(rest, rest, MPFR_RNDN);
            mpfr_ui_div(rest, 1, rest, MPFR_RNDN);
            double next = floor(mpfr_get_d(rest, MPFR_RNDZ)) * m + before;
            before = m;
            m = next;
        }
    }
    assert_true(least < 0x1p-60); // so the hardest of all doubles was among them
}

static void exact_results_are_exact(void **state) {
    (void)state;
    for (int n = -1074; n <= 1023; n++) {
        assert_true(portable_pow(2, n) == ldexp(1, n));
        assert_true(portable_pow(0.5, -n) == ldexp(1, n));
        assert_true(portable_log_base(ldexp(1, n), 2) == n);
    }
    for (int base = 2; base <= 1000; base++) {
        double power = 1;
        for (int n = 0; power < 0x1p53; n++) {
            assert_true(portable_pow(base, n) == power);
            assert_true(portable_pow(-base / 8.0, n) == ldexp(n % 2 ? -power : power, -3 * n));
            assert_true(portable_pow(base * base, n / 2.0) == power);
            assert_true(portable_log_base(power, base) == n);
            power *= base;
        }
    }
    for (int i = 0; i < 10000; i++) {
        double x = any_size();
        assert_true(portable_pow(x, 1) == x && portable_pow(-x, 2) == x * x &&
                    portable_pow(x, 0.5) == sqrt(x));
    }
}

int main(int count, char **arguments) {
    if (count > 1) case_count = (int)strtol(arguments[1], NULL, 10);
    struct CMUnitTest tests[COUNT(functions) + 2] = {
        cmocka_unit_test(angles_nearest_to_quarter_turns_are_accurate),
        cmocka_unit_test(exact_results_are_exact),
    };
    for (int i = 0; i < COUNT(functions); i++)
        tests[i + 2] = (struct CMUnitTest){functions[i].name, is_accurate, .initial_state = &functions[i]};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mpfr_free_cache();
    return failures;
}
