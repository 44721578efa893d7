// The elementary functions give the same bits on every system, and in rows for every instruction set.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/math/rows.h"
#include "math_cases.h"

enum { CASES = 60000 };

typedef struct {
    const char *name;
    uint64_t checksum;
    Case (*make)(int kind);
    double (*unary)(double);
    double (*binary)(double, double);
} Function;

enum { SIN, COS, EXP, LOG, TANH, POW, ATAN2, FUNCTIONS_WITH_ROWS };
static const Function FUNCTIONS[] = {
    [SIN] = {"sin", 0xc3edf6ff4839bd5d, angle_case, portable_sin},
    [COS] = {"cos", 0x1612fe2244da80ef, angle_case, portable_cos},
    [EXP] = {"exp", 0x678f23ccffe07eb0, exp_case, portable_exp},
    [LOG] = {"log", 0x98030603501dadbf, log_case, portable_log},
    [TANH] = {"tanh", 0x37c9db29ac3a2a3b, tanh_case, portable_tanh},
    [POW] = {"pow", 0xf086562bca2d73e7, pow_case, .binary = portable_pow},
    [ATAN2] = {"atan2", 0x9d14dc44a83cf79c, point_case, .binary = portable_atan2},
    {"tan", 0xa879fdc5c0c27e41, angle_case, portable_tan},
    {"asin", 0x513f299acf2477aa, sine_case, portable_asin},
    {"acos", 0xd48fce87f59414e7, sine_case, portable_acos},
    {"log_base", 0x23b4b8e8a12fe063, log_case, .binary = portable_log_base},
};

static uint64_t bits_at(const Function *function, Case at) {
    return bits_but_for_nan(function->unary ? function->unary(at.x) : function->binary(at.x, at.y));
}

static void checksums_are_as_stored(void **state) {
    (void)state;
    int changed = 0;
    for (const Function *function = FUNCTIONS; function < FUNCTIONS + COUNT(FUNCTIONS); function++) {
        uint64_t sum = 0;
        for (int i = 0; i < CASES; i++)
            sum = ((sum ^ sum >> 32) + bits_at(function, case_at(function->make, i))) * 0x100000001b3;
        if (sum == function->checksum) continue;
        print_error("the checksum of %s is 0x%016llx\n", function->name, (unsigned long long)sum);
        changed++;
    }
    assert_int_equal(changed, 0);
}

static void compare_rows(int which, const Case *cases, int count) {
    static double row[CASES], y[CASES];
    UnaryMathRow *const unary[] = {
        [SIN] = CPU_PICK(portable_sin_row),   [COS] = CPU_PICK(portable_cos_row),
        [EXP] = CPU_PICK(portable_exp_row),   [LOG] = CPU_PICK(portable_log_row),
        [TANH] = CPU_PICK(portable_tanh_row),
    };
    for (int i = 0; i < count; i++) {
        row[i] = cases[i].x;
        y[i] = cases[i].y;
    }
    if (which == POW)
        CPU_PICK(portable_pow_row)(row, y, row, count);
    else if (which == ATAN2)
        CPU_PICK(portable_atan2_row)(row, y, row, count);
    else
        unary[which](row, row, count);
    for (int i = 0; i < count; i++)
        if (bits_but_for_nan(row[i]) != bits_at(&FUNCTIONS[which], cases[i]))
            fail_msg("%s(%a, %a) is %a in a row with %s", FUNCTIONS[which].name, cases[i].x, cases[i].y,
                     row[i], CPU_LEVEL_NAMES[cpu_level()]);
}

// A vector takes short cuts when all of its lanes allow, so each case is tried among others and among its
// twins.
static void rows_agree_with_single_numbers(void **state) {
    (void)state;
    static Case cases[CASES];
    for (CpuLevel level = CPU_BASELINE; level <= cpu_best_level(); level++) {
        Error error;
        assert_true(cpu_choose_level(level, &error));
        for (int which = 0; which < FUNCTIONS_WITH_ROWS; which++) {
            for (int i = 0; i < CASES; i++) cases[i] = case_at(FUNCTIONS[which].make, i);
            compare_rows(which, cases, CASES);
            for (const Case *c = cases; c < cases + CASES / 4; c++)
                compare_rows(which, (Case[]){*c, *c, *c, *c, *c, *c, *c, *c}, 8);
            for (int i = 0; i < SPECIAL_CASES; i++) cases[SPECIAL_CASES + 11 * i] = cases[i];
            compare_rows(which, cases, CASES);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(checksums_are_as_stored),
        cmocka_unit_test(rows_agree_with_single_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
