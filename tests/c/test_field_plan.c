// How a field's graph is compiled and planned: what is shared, what stays on the fast kernel, what memory it
// takes.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "field/evaluate/block/plan.h"
#include "field/program/compile.h"

static Error error;
static Field *made[1000];
static int made_count;

static Operand number(double value) { return (Operand){NULL, value}; }

static Operand make(Operation op, int count, const Operand *inputs) {
    Field *field = made[made_count++] = field_new(op, inputs, count, &error);
    assert_non_null(field);
    return (Operand){field};
}

static Operand axis(int which) { return make(OP_COORDINATE, 1, (Operand[]){number(which)}); }
static Operand combine(Operation op, Operand a, Operand b) { return make(op, 2, (Operand[]){a, b}); }

static Operand perlin(void) {
    Operand noise = make(OP_NOISE, 0, NULL);
    noise.field->data = noise_new(&NOISE_DEFAULTS, &error);
    return noise;
}

static Operand move(Operation op, Operand subject, Operand x, Operand y) {
    return make(op, 5, (Operand[]){subject, x, y, number(1), number(1)});
}

static int free_fields(void **state) {
    (void)state;
    while (made_count > 0) field_free(made[--made_count]);
    return 0;
}

typedef struct {
    int noises, passes, on_rows;
    size_t bytes;
} Plan;

static Plan plan_of(Operand field, int side) {
    const Program *program = field_program(field.field, &error);
    Blocks *blocks = blocks_new(program, (int[]){side, side, 1}, &error);
    Plan plan = {.bytes = blocks->doubles_per_worker * sizeof(double)};
    for (int i = 0; i < program->count; i++) {
        plan.noises += program->steps[i].op == PRIM_NOISE;
        plan.passes += program->steps[i].op == PRIM_NOISE && !blocks->storage[i].follows;
        plan.on_rows += blocks->storage[i].on_rows;
    }
    blocks_free(blocks);
    return plan;
}

static void marble_and_moved_noise_stay_on_rows(void **state) {
    (void)state;
    Operand phase = combine(OP_ADD, combine(OP_MULTIPLY, axis(AXIS_Y), number(3)), perlin());
    Operand marble = make(OP_SIN, 1, &phase);
    Operand moved = move(OP_TRANSLATE, move(OP_SCALE, marble, number(2), number(3)), number(0.5), number(9));
    assert_int_equal(plan_of(marble, 1024).on_rows, 1);
    assert_int_equal(plan_of(moved, 1024).on_rows, 1);
    assert_int_equal(plan_of(moved, 1).on_rows, 1);
}

static void a_warp_takes_only_its_subject_off_rows(void **state) {
    (void)state;
    Operand push = perlin();
    Plan plan = plan_of(move(OP_WARP, perlin(), push, push), 1024);
    assert_int_equal(plan.noises, 2);
    assert_int_equal(plan.on_rows, 1);
}

static void a_part_is_computed_once_for_each_place_it_is_read(void **state) {
    (void)state;
    Operand noise = perlin(), sum = noise;
    for (int i = 0; i < 20; i++)
        sum = combine(OP_ADD, sum, move(OP_TRANSLATE, noise, number(i % 3), number(0)));
    assert_int_equal(plan_of(sum, 1024).noises, 3);
}

static void a_noise_and_its_slopes_are_one_pass(void **state) {
    (void)state;
    Operand noise = perlin(), sum = noise;
    for (int along = AXIS_X; along <= AXIS_Y; along++)
        sum = combine(OP_ADD, sum, combine(OP_DERIVATIVE, noise, number(along)));
    Plan plan = plan_of(combine(OP_ADD, sum, perlin()), 1024);
    assert_int_equal(plan.on_rows, 4);
    assert_int_equal(plan.passes, 2);
}

static void memory_does_not_grow_with_the_grid_or_the_graph(void **state) {
    (void)state;
    Operand sum = perlin();
    for (int i = 0; i < 300; i++) sum = combine(OP_MAX, sum, perlin());
    assert_true(plan_of(sum, 16385).bytes <= 256 << 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(marble_and_moved_noise_stay_on_rows, free_fields),
        cmocka_unit_test_teardown(a_warp_takes_only_its_subject_off_rows, free_fields),
        cmocka_unit_test_teardown(a_part_is_computed_once_for_each_place_it_is_read, free_fields),
        cmocka_unit_test_teardown(a_noise_and_its_slopes_are_one_pass, free_fields),
        cmocka_unit_test_teardown(memory_does_not_grow_with_the_grid_or_the_graph, free_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
