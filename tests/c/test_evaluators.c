// One suite for every way of evaluating a field. It walks the tables, so a new row needs no new test.
#include "subjects.h"

#include <string.h>

#include "base/cpu.h"
#include "field/evaluate/point.h"
#include "field/evaluate/range.h"
#include "field/evaluate/sample.h"

enum { WIDTH = 37, HEIGHT = 11, SAMPLES = WIDTH * HEIGHT, MOST_STEPS = 512 };

// Off every lattice line, and no whole number of vectors wide.
static const Sampling SAMPLING = {{WIDTH, HEIGHT},
                                  {-2.0137, -1.7171},
                                  {2.3219, 1.9313},
                                  .z = 0.6131,
                                  .w = -0.2719,
                                  .endpoint = true,
                                  .window = {0, 0, WIDTH, HEIGHT}};

static void find_place(int sample, double point[AXIS_COUNT]) {
    memset(point, 0, AXIS_COUNT * sizeof *point);
    point[AXIS_X] = sampling_position(&SAMPLING, AXIS_X, sample % WIDTH);
    point[AXIS_Y] = sampling_position(&SAMPLING, AXIS_Y, sample / WIDTH);
    point[AXIS_Z] = SAMPLING.z;
    point[AXIS_W] = SAMPLING.w;
}

static double result_at(const Program *program, const double point[AXIS_COUNT], int result) {
    double values[MOST_STEPS];
    assert_true(program->count <= MOST_STEPS);
    program_run(program, point, &CALLER, values);
    return values[program->results[result]];
}

static void at_points(const Program *program, double values[SAMPLES]) {
    for (int i = 0; i < SAMPLES; i++) {
        double point[AXIS_COUNT];
        find_place(i, point);
        values[i] = result_at(program, point, 0);
    }
}

// The middle one of some slices, which are planned for as if there were two.
static void in_a_slab(const Program *program, int slices, double values[SAMPLES]) {
    static float floats[AXIS_COUNT][5 * SAMPLES];
    double xs[WIDTH], ys[HEIGHT], zs[5], first[AXIS_COUNT];
    find_place(0, first);
    for (int i = 0; i < WIDTH; i++) xs[i] = sampling_position(&SAMPLING, AXIS_X, i);
    for (int j = 0; j < HEIGHT; j++) ys[j] = sampling_position(&SAMPLING, AXIS_Y, j);
    for (int k = 0, middle = slices / 2; k < slices; k++) zs[k] = SAMPLING.z + 0.3 * (k - middle);
    SlabResults results[AXIS_COUNT];
    for (int r = 0; r < AXIS_COUNT; r++) results[r] = (SlabResults){floats[r], WIDTH, SAMPLES};
    Evaluator *evaluator = evaluator_for_lattice(program, (int[]){WIDTH, HEIGHT, 1 + (slices > 1)}, &error);
    Slab slab = {{WIDTH, HEIGHT, slices}, {xs, ys, zs}, first[AXIS_COUNT - 1]};
    assert_true(evaluate_slab(evaluator, 0, &slab, results, &CALLER));
    for (int i = 0; i < SAMPLES; i++) values[i] = floats[0][slices / 2 * SAMPLES + i];
    evaluator_free(evaluator);
}

static void on_a_grid(const Program *program, double values[SAMPLES]) { in_a_slab(program, 1, values); }

static void as_a_list(const Program *program, double values[SAMPLES]) {
    double lists[AXIS_COUNT][SAMPLES], others[AXIS_COUNT][SAMPLES], point[AXIS_COUNT];
    PointCoordinates axes[AXIS_COUNT];
    PointResults results[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        axes[axis] = (PointCoordinates){lists[axis]};
        results[axis] = (PointResults){axis ? others[axis] : values};
    }
    for (int i = 0; i < SAMPLES; i++) {
        find_place(i, point);
        for (int axis = 0; axis < AXIS_COUNT; axis++) lists[axis][i] = point[axis];
    }
    void *workspace = NULL;
    assert_true(sample_points(program, axes, SAMPLES, &CALLER, results, &workspace, &error));
    sample_free_workspace(workspace);
}

static const struct {
    const char *name;
    void (*evaluate)(const Program *program, double values[SAMPLES]);
    double rounding; // its error, as a share of the value, where there is no noise
} EVALUATORS[] = {
    {"at points", at_points, 0}, {"on a grid", on_a_grid, 1e-7}, {"as a list", as_a_list, 1e-9}};

static bool is_near(double value, double wanted, double share) {
    return value == wanted || (isnan(value) && isnan(wanted)) ||
           fabs(value - wanted) <= share * (1 + fabs(wanted));
}

static void agrees_with_points(const Subject *subject) {
    const Program *programs[] = {subject->value, subject->gradient};
    for (int k = 0; k < 2 && programs[k]; k++) {
        double wanted[SAMPLES], values[SAMPLES];
        at_points(programs[k], wanted);
        for (int way = 0; way < COUNT_OF(EVALUATORS); way++) {
            EVALUATORS[way].evaluate(programs[k], values);
            for (int i = 0; i < SAMPLES; i++)
                if (!is_near(values[i], wanted[i], subject->has_noise ? 4e-6 : EVALUATORS[way].rounding))
                    fail_msg("%s: its %s %s is %.17g, not %.17g", subject->name, k ? "slope" : "value",
                             EVALUATORS[way].name, values[i], wanted[i]);
        }
    }
}

static void every_evaluator_agrees_with_point_calls(void **state) {
    (void)state;
    for (int level = 0; level <= (int)cpu_best_level(); level++) {
        assert_true(cpu_choose_level(level, &error));
        for_each_subject(agrees_with_points);
    }
}

static void slice_is_the_grid(const Subject *subject) {
    const Program *programs[] = {subject->value, subject->gradient};
    for (int k = 0; k < 2 && programs[k]; k++) {
        double flat[SAMPLES], slice[SAMPLES];
        in_a_slab(programs[k], 1, flat);
        in_a_slab(programs[k], 5, slice);
        for (int i = 0; i < SAMPLES; i++)
            if (!is_near(slice[i], flat[i], 0))
                fail_msg("%s: a slab has %.9g where a grid has %.9g", subject->name, slice[i], flat[i]);
    }
}

static void a_slice_of_a_slab_has_the_bits_of_a_grid(void **state) {
    (void)state;
    for_each_subject(slice_is_the_grid);
}

// A value and its slopes, with the value twice, against a program for each.
static void results_are_those_of_lone_programs(const Subject *subject) {
    if (!subject->field || !subject->gradient) return;
    ProgramOutput outputs[AXIS_COUNT] = {
        {subject->field, true, AXIS_Y}, {subject->field}, {subject->field, true, AXIS_X}, {subject->field}};
    for (int way = 0; way < COUNT_OF(EVALUATORS); way++)
        for (int turn = 0; turn < AXIS_COUNT - 1; turn++) {
            ProgramOutput turned[AXIS_COUNT];
            for (int r = 0; r < AXIS_COUNT; r++) turned[r] = outputs[(r + turn) % AXIS_COUNT];
            Program *all = program_compile(turned, AXIS_COUNT, &error),
                    *lone = program_compile(turned, 1, &error);
            double together[SAMPLES], alone[SAMPLES];
            EVALUATORS[way].evaluate(all, together);
            EVALUATORS[way].evaluate(lone, alone);
            for (int i = 0; i < SAMPLES; i++)
                if (!is_near(together[i], alone[i], 0))
                    fail_msg("%s: %s, result %d is %.17g among others, and %.17g alone", subject->name,
                             EVALUATORS[way].name, turn, together[i], alone[i]);
            memory_free(all);
            memory_free(lone);
        }
}

static void a_result_has_the_same_bits_among_others(void **state) {
    (void)state;
    for_each_subject(results_are_those_of_lone_programs);
}

static uint32_t baseline_hashes[4096];
static int hash_count;

static void matches_baseline(const Subject *subject) {
    const Program *programs[] = {subject->value, subject->gradient};
    for (int k = 0; k < 2 && programs[k]; k++)
        for (int way = 0; way < COUNT_OF(EVALUATORS); way++) {
            double values[SAMPLES];
            EVALUATORS[way].evaluate(programs[k], values);
            for (int i = 0; i < SAMPLES; i++) values[i] = isnan(values[i]) ? NAN : values[i];
            uint32_t hash = seed_from_text((const char *)values, sizeof values);
            assert_true(hash_count < COUNT_OF(baseline_hashes));
            if (cpu_level() == CPU_BASELINE) baseline_hashes[hash_count] = hash;
            if (hash != baseline_hashes[hash_count++])
                fail_msg("%s: %s, %s has other bits", subject->name, EVALUATORS[way].name,
                         CPU_LEVEL_NAMES[cpu_level()]);
        }
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    (void)state;
    if (cpu_best_level() == CPU_BASELINE) skip();
    for (int level = 0; level <= (int)cpu_best_level(); level++) {
        assert_true(cpu_choose_level(level, &error));
        hash_count = 0;
        for_each_subject(matches_baseline);
    }
}

static void stays_in_range(const Subject *subject) {
    for (int way = 0; way < COUNT_OF(EVALUATORS); way++) {
        Interval range;
        double values[SAMPLES];
        assert_true(program_range(subject->value, EVALUATORS[way].rounding > 0, &range, &error));
        EVALUATORS[way].evaluate(subject->value, values);
        for (int i = 0; i < SAMPLES; i++)
            if (values[i] < range.low || values[i] > range.high)
                fail_msg("%s: %s it gives %.17g, outside %.17g to %.17g", subject->name, EVALUATORS[way].name,
                         values[i], range.low, range.high);
    }
}

static void every_value_lies_in_the_range(void **state) {
    (void)state;
    for_each_subject(stays_in_range);
}

static double difference(const Program *program, int sample, int axis, double step) {
    double point[AXIS_COUNT];
    find_place(sample, point);
    double here = result_at(program, point, 0);
    point[axis] += step;
    return (result_at(program, point, 0) - here) / step;
}

// Differences are trusted where those on the two sides agree, which they do but beside a crease or a pole.
static void has_true_slopes(const Subject *subject) {
    if (!subject->gradient) return;
    int tried = 0, trusted = 0;
    for (int i = 0; i < SAMPLES; i += 3)
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            double point[AXIS_COUNT];
            find_place(i, point);
            if (!isfinite(result_at(subject->value, point, 0))) continue;
            double after = difference(subject->value, i, axis, 1e-7),
                   before = difference(subject->value, i, axis, -1e-7);
            tried++;
            if (!is_near(after, before, 1e-4)) continue;
            trusted++;
            double slope = result_at(subject->gradient, point, axis);
            if (!is_near(slope, (after + before) / 2, 1e-4))
                fail_msg("%s: its slope along %s is %.17g, not %.17g", subject->name, AXIS_NAMES[axis], slope,
                         after);
        }
    if (trusted < 0.9 * tried)
        fail_msg("%s: only %d of %d slopes could be compared", subject->name, trusted, tried);
}

static void every_gradient_matches_differences(void **state) {
    (void)state;
    for_each_subject(has_true_slopes);
}

static bool primitives_met[256], operations_that_act[256];

static void note_what_it_does(const Subject *subject) {
    for (int i = 0; i < subject->value->count; i++) primitives_met[subject->value->steps[i].op] = true;
    if (!subject->field) return;
    double values[SAMPLES], inputs[SAMPLES] = {0};
    at_points(subject->value, values);
    Field *first = subject->field->inputs[0].field;
    if (first) at_points(field_program(first, &error), inputs);
    for (int i = 0; i < SAMPLES; i++)
        operations_that_act[subject->field->op] |= !is_near(values[i], inputs[i], 1e-6);
}

static void every_row_is_tried_and_no_operation_is_the_identity(void **state) {
    (void)state;
    assert_true(PRIMITIVE_COUNT <= COUNT_OF(primitives_met) &&
                OPERATION_COUNT <= COUNT_OF(operations_that_act));
    for_each_subject(note_what_it_does);
    for (int op = 0; op < PRIMITIVE_COUNT; op++) // but for those that no program which is run can hold
        if (!primitives_met[op] && op != PRIM_COPY && op != PRIM_INPUT && op != PRIM_SEED)
            fail_msg("no subject has the primitive %s", PRIMITIVES[op].name);
    for (int op = 0; op < OPERATION_COUNT; op++)
        if (!operations_that_act[op]) fail_msg("the operation %s changes nothing", OPERATIONS[op].name);
}

static const float AWKWARD[] = {0, 1, -1, 0.5F, -2.75F, 3, 1e-30F, -1e30F, INFINITY, -INFINITY, NAN};

// x, y and z run through every triple of awkward floats, as they may in the arithmetic of grids.
static void try_every_triple(Primitive op) {
    enum { SIDE = COUNT_OF(AWKWARD), TRIPLES = SIDE * SIDE * SIDE };
    static float lists[ARITHMETIC_MAX_ARITY][TRIPLES], values[TRIPLES];
    Builder builder = builder_start(&error);
    int inputs[ARITHMETIC_MAX_ARITY];
    PointCoordinates axes[AXIS_COUNT] = {0};
    for (int axis = 0, every = 1; axis < ARITHMETIC_MAX_ARITY; axis++, every *= SIDE) {
        inputs[axis] = builder_add(&builder, (Step){PRIM_COORDINATE, .axis = axis});
        for (int i = 0; i < TRIPLES; i++) lists[axis][i] = AWKWARD[i / every % SIDE];
        axes[axis].floats = lists[axis];
    }
    Program *program = builder_finish(&builder, (int[]){builder_apply(&builder, op, inputs)}, 1);
    Evaluator *evaluator = evaluator_for_points(program, &error);
    assert_true(evaluate_points(evaluator, 0, axes, TRIPLES, &(PointResults){.floats = values}, NULL));
    for (int i = 0; i < TRIPLES; i++) {
        float u = lists[0][i], v = lists[1][i], t = lists[2][i],
              wanted = (float)arithmetic_value(op, u, v, t);
        if (!is_near(values[i], wanted, 0))
            fail_msg("%s of %g, %g and %g is %.9g, not %.9g, in %s", PRIMITIVES[op].name, u, v, t, values[i],
                     wanted, CPU_LEVEL_NAMES[cpu_level()]);
    }
    evaluator_free(evaluator);
    memory_free(program);
}

static void arithmetic_on_grids_is_that_on_numbers(void **state) {
    (void)state;
    for (int level = 0; level <= (int)cpu_best_level(); level++) {
        assert_true(cpu_choose_level(level, &error));
        for (int op = 0; op < PRIMITIVE_COUNT; op++)
            if (PRIMITIVES[op].is_arithmetic) try_every_triple(op);
    }
}

// Before the rest, which would crash on such a row without naming it.
static void every_kind_of_noise_is_whole_and_distinct(void **state) {
    (void)state;
    for (const NoiseKind *kind = NOISE_KINDS; kind < NOISE_KINDS + NOISE_KIND_COUNT; kind++) {
        bool is_whole = kind->title && kind->range && kind->dimensions >= LEAST_DIMENSIONS &&
                        kind->dimensions <= AXIS_COUNT;
        for (int level = 0; level <= (int)cpu_best_level(); level++)
            is_whole =
                is_whole && kind->kernels[level] && kind->kernels[level]->at && kind->kernels[level]->batch;
        if (!is_whole) fail_msg("the row of %s noise lacks something", kind->name);
        for (const NoiseKind *other = NOISE_KINDS; other < kind; other++)
            if (other->hash_number == kind->hash_number || strcmp(other->name, kind->name) == 0)
                fail_msg("%s and %s noise share a name or a hash number", other->name, kind->name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_noise_is_whole_and_distinct),
        cmocka_unit_test(every_row_is_tried_and_no_operation_is_the_identity),
        cmocka_unit_test(every_evaluator_agrees_with_point_calls),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(a_slice_of_a_slab_has_the_bits_of_a_grid),
        cmocka_unit_test(a_result_has_the_same_bits_among_others),
        cmocka_unit_test(every_value_lies_in_the_range),
        cmocka_unit_test(every_gradient_matches_differences),
        cmocka_unit_test(arithmetic_on_grids_is_that_on_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
