// The vector kernels of every kind of noise, against point calls and against each other.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/memory.h"
#include "noise/block.h"
#include "noise/random.h"

// More than a strip of the rows kernel holds, in width and in depth.
enum { WIDTH = 70, PADDED = 80, HEIGHT = 3, DEPTH = 5, SAMPLES = PADDED * HEIGHT * DEPTH, TRIALS = 600 };
enum { VALUE = AXIS_COUNT, RESULTS };
enum { MOST_CREASES = 3 }; // among the 150 samples of a trial that are compared

typedef struct {
    Noise *noise;
    double lines[AXIS_COUNT][PADDED + HEIGHT + DEPTH];
    NoiseBlock block;
} Trial;

static Error error;

static Noise *random_noise(Random *random, int number) {
    NoiseSettings settings = NOISE_DEFAULTS;
    settings.kind = &NOISE_KINDS[number % 2 ? 0 : number / 2 % NOISE_KIND_COUNT];
    settings.seed = number;
    settings.dimensions = LEAST_DIMENSIONS + (int)random_below(random, settings.kind->dimensions - 1);
    settings.frequency = random_below(random, 2) ? 1 : -0.73;
    settings.fade = random_below(random, 3);
    settings.fold = random_below(random, 3);
    settings.hashed = random_below(random, 2);
    settings.decorrelate = random_below(random, 2);
    settings.octaves = (int[]){1, 1, 3, 9}[random_below(random, 4)];
    if (random_below(random, 4) == 0) settings.lacunarity = 1.9;
    for (int axis = 0; !settings.kind->is_slanted && settings.lacunarity == 2 && axis < AXIS_COUNT; axis++)
        settings.period[axis] = random_below(random, 4) ? 0 : 3;
    Noise *noise = noise_new(&settings, &error);
    assert_non_null(noise);
    return noise;
}

// Steps that stay in a cell, enter the next, or jump over many, in either direction. A few coordinates are
// not finite, and off the rows some run along the block's diagonal.
static void start_trial(Trial *trial, int number) {
    Random random = {number};
    trial->noise = random_noise(&random, number);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        double step = (double[]){0.0013, 0.0371, 0.613, -0.613, 37.17}[random_below(&random, 5)];
        double from = (random_below(&random, 8) ? -3 : 1e7) + random_below(&random, 1000) * 0.00713;
        for (int i = 0; i < PADDED + HEIGHT + DEPTH; i++) trial->lines[axis][i] = from + step * i + 0.0001;
        if (random_below(&random, 16) == 0) trial->lines[axis][2] = number % 3 ? NAN : -INFINITY;
    }
    trial->block = (NoiseBlock){WIDTH,
                                HEIGHT,
                                DEPTH,
                                noise_has_rows(trial->noise) && random_below(&random, 2),
                                {{trial->lines[0], 1, 0, 0},
                                 {trial->lines[1], 0, 1, 0},
                                 {trial->lines[2], 0, 0, 1},
                                 {trial->lines[3], 0, 0, 0}}};
    for (int axis = 0; !trial->block.on_rows && axis < AXIS_COUNT; axis++)
        if (random_below(&random, 2)) trial->block.axes[axis] = (Coordinates){trial->lines[axis], 1, 1, 1};
}

// Bit n of `wanted` asks for result n.
static void fill(const Noise *noise, NoiseBlock block, unsigned wanted, float results[RESULTS][SAMPLES]) {
    memset(results, 0, RESULTS * sizeof *results);
    for (int n = 0; n < RESULTS; n++)
        if (wanted >> n & 1 && (n == VALUE || n < noise->settings.dimensions))
            *(n == VALUE ? &block.target : &block.slopes[n]) =
                (Target){results[n], NULL, PADDED, (size_t)PADDED * HEIGHT};
    noise_fill_block(noise, 1, &block);
}

static void for_each_trial(void (*check)(const Trial *trial, float (*all)[SAMPLES], int number)) {
    static float all[RESULTS][SAMPLES];
    for (int number = 0; number < TRIALS; number++) {
        Trial trial;
        start_trial(&trial, number);
        assert_true(cpu_choose_level(cpu_best_level(), &error));
        fill(trial.noise, trial.block, ~0U, all);
        check(&trial, all, number);
        memory_free(trial.noise);
    }
}

// In a crease, floats and doubles may each take the slope of another side.
static void check_points(const Trial *trial, float (*all)[SAMPLES], int number) {
    const Noise *noise = trial->noise;
    double steepness = 0;
    for (int k = 0; k < noise->settings.octaves; k++) steepness += fabsf(octave_slope_weight(noise, k));
    int creases = 0;
    for (int at = number % 7; at < SAMPLES; at += 7) {
        if (at % PADDED >= WIDTH) continue;
        int i = at % PADDED, j = at / PADDED % HEIGHT, k = at / PADDED / HEIGHT;
        double point[AXIS_COUNT];
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            Coordinates from = trial->block.axes[axis];
            point[axis] = from.values[i * from.step + j * from.stride + k * from.slice_stride];
        }
        if (!(fabs(all[VALUE][at] - noise_at(noise, 1, point)) < 1e-5))
            fail_msg("trial %d: sample %d is %g, not %g", number, at, all[VALUE][at],
                     noise_at(noise, 1, point));
        bool agrees = true;
        for (int axis = 0; axis < noise->settings.dimensions; axis++)
            agrees &= fabs(all[axis][at] - noise_slope_at(noise, 1, point, axis)) < 5e-5 * steepness;
        creases += !agrees;
    }
    bool has_creases =
        noise->settings.fold != FOLD_NONE || noise_kind_lists(noise->settings.kind, "distance");
    if (creases > (has_creases ? MOST_CREASES : 0))
        fail_msg("trial %d: %d samples have other slopes", number, creases);
}

static void values_and_slopes_are_those_of_point_calls(void **state) {
    (void)state;
    for_each_trial(check_points);
}

static void check_alone(const Trial *trial, float (*all)[SAMPLES], int number) {
    static float alone[RESULTS][SAMPLES];
    for (int n = 0; n < RESULTS; n++) {
        if (n != VALUE && n != number % trial->noise->settings.dimensions) continue;
        fill(trial->noise, trial->block, 1U << n, alone);
        assert_memory_equal(alone[n], all[n], sizeof alone[n]);
    }
    NoiseBlock last = trial->block;
    last.depth = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        last.axes[axis].values += (ptrdiff_t)(DEPTH - 1) * last.axes[axis].slice_stride;
    fill(trial->noise, last, ~0U, alone);
    for (int n = 0; n < RESULTS; n++)
        assert_memory_equal(alone[n], &all[n][SAMPLES - SAMPLES / DEPTH], sizeof alone[n] / DEPTH);
}

static void a_result_or_a_slice_has_the_same_bits_alone(void **state) {
    (void)state;
    for_each_trial(check_alone);
}

static void check_levels(const Trial *trial, float (*all)[SAMPLES], int number) {
    static float other[RESULTS][SAMPLES];
    for (int level = 0; level < (int)cpu_best_level(); level++) {
        assert_true(cpu_choose_level(level, &error));
        fill(trial->noise, trial->block, number % 3 ? ~0U : 1U << VALUE, other);
        for (int n = number % 3 ? 0 : VALUE; n < RESULTS; n++)
            assert_memory_equal(other[n], all[n], sizeof other[n]);
    }
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    (void)state;
    for_each_trial(check_levels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_slopes_are_those_of_point_calls),
        cmocka_unit_test(a_result_or_a_slice_has_the_same_bits_alone),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
