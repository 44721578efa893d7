// Programs to try the evaluators on: some for each row of the tables of noises, operations and primitives.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>

#include "base/memory.h"
#include "field/program/compile.h"
#include "field/program/differentiate.h"
#include "field/program/spelling.h"
#include "noise/random.h"

enum { VARIANTS = 4 }; // of each row

typedef struct {
    char name[96];
    const Program *value, *gradient; // the second is NULL if there is none
    const Field *field;              // NULL for a lone primitive
    bool has_noise;                  // which grids work out in floats
} Subject;

typedef void SubjectCheck(const Subject *subject);

static Error error;
static Field *nodes[256];
static int node_count;

static inline Operand number(double value) { return (Operand){NULL, value}; }

static inline Operand node(Operation op, int count, const Operand *inputs) {
    assert_true(node_count < COUNT_OF(nodes));
    Field *field = nodes[node_count++] = field_new(op, inputs, count, &error);
    assert_non_null(field);
    return (Operand){field};
}

static inline Operand pair(Operation op, Operand a, Operand b) { return node(op, 2, (Operand[]){a, b}); }

static inline double draw(Random *random, double low, double high) {
    return low + (high - low) * random_draw(random);
}

// A slanting sine wave: smooth, bounded, different along every axis, and in doubles throughout.
static inline Operand wave(Random *random) {
    Operand phase = number(0);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        Operand coordinate = node(OP_COORDINATE, 1, (Operand[]){number(axis)});
        phase = pair(OP_ADD, phase, pair(OP_MULTIPLY, coordinate, number(draw(random, 0.5, 2))));
    }
    Operand swing = pair(OP_MULTIPLY, node(OP_SIN, 1, &phase), number(draw(random, 0.5, 2)));
    return pair(OP_ADD, swing, number(draw(random, -1, 2)));
}

static inline double call_back(void *context, const Callback *callback, const double point[AXIS_COUNT]) {
    (void)context;
    return callback->range.high * portable_sin(point[AXIS_X] + 2 * point[AXIS_Y]);
}

static const Caller CALLER = {call_back};

static inline Surface *new_surface(Random *random, Interpolation interpolation, bool tiles) {
    Surface *surface = memory_alloc(1, sizeof *surface, &error);
    *surface = (Surface){interpolation, grid_new(5, 4, &error)};
    for (size_t i = 0; i < grid_count(surface->grid); i++)
        surface->grid->values[i] = (float)draw(random, -1, 1);
    for (int axis = 0; axis < 2; axis++) surface->grid->from[axis] = -2, surface->grid->to[axis] = 2;
    surface->grid->tiles[0] = surface->grid->repeats_edge[1] = tiles;
    surface_measure(surface);
    return surface;
}

static inline Volume *new_volume(Random *random, bool tiles) {
    Volume *volume = volume_new("volume", (int[]){4, 5, 3}, 1, &error);
    for (size_t i = 0; i < volume_count(volume); i++) volume->values[i] = (float)draw(random, -1, 1);
    for (int axis = 0; axis < 3; axis++)
        volume->from[axis] = -2, volume->to[axis] = 2, volume->tiles[axis] = tiles;
    volume_measure(volume);
    return volume;
}

static inline Curve *new_curve(Random *random, int count) {
    double pairs[CURVE_MAX_POINTS][2];
    for (int i = 0; i < count; i++)
        pairs[i][0] = -1 + 3.0 * i / (count - 1), pairs[i][1] = draw(random, -1, 2);
    return curve_new(&pairs[0][0], count, &error);
}

static inline void *new_input(Operation op, Random *random) {
    void *data = memory_zeroed(1, sizeof(NumberInput) + sizeof(Seed), &error);
    if (op == OP_SEED)
        ((Seed *)data)->value = random_bits(random);
    else
        *(NumberInput *)data = (NumberInput){"input", draw(random, 1, 2), {1, 2}};
    return data;
}

static inline void *new_data(Operation op, Random *random, int variant) {
    if (op == OP_NOISE) return noise_new(&NOISE_DEFAULTS, &error);
    if (op == OP_SURFACE) return new_surface(random, variant % (INTERPOLATE_NEAREST + 1), variant % 2);
    if (op == OP_VOLUME) return new_volume(random, variant % 2);
    if (op == OP_CURVE) return new_curve(random, 2 + variant * variant * (variant + 1) / 2);
    if (op == OP_INPUT || op == OP_SEED) return new_input(op, random);
    if (op != OP_CALLBACK) return NULL;
    Callback *callback = memory_alloc(1, sizeof *callback, &error);
    *callback = (Callback){{-2, 2}, LEAST_DIMENSIONS};
    return callback;
}

// Checks the field, and frees all the nodes made so far.
static inline void check_field(SubjectCheck *check, Subject subject, Field *field) {
    subject.value = field_program(field, &error);
    assert_non_null(subject.value);
    subject.gradient = field_gradient_program(field, &error);
    assert_true(subject.gradient || field->no_gradient);
    subject.field = field;
    subject.has_noise = field->op == OP_NOISE;
    check(&subject);
    while (node_count > 0) field_free(nodes[--node_count]);
}

// A kind ignores the settings that are not its own.
static inline void check_noise(SubjectCheck *check, const NoiseKind *kind, int dimensions, int variant) {
    NoiseSettings settings = NOISE_DEFAULTS;
    settings.kind = kind, settings.dimensions = dimensions, settings.seed = variant;
    settings.octaves = 1 + variant, settings.hashed = settings.decorrelate = variant % 2;
    settings.fold = variant % (FOLD_RIDGE + 1), settings.fade = variant % (FADE_LINEAR + 1);
    settings.output = variant % (CELLULAR_VALUE + 1), settings.metric = variant % (METRIC_CHEBYSHEV + 1);
    settings.period[AXIS_X] = kind->is_slanted ? 0 : variant;
    if (variant >= CELLULAR_EDGE) // the variant is then an output that takes no sum, or no other distance
        settings =
            (NoiseSettings){kind,          variant,      dimensions,     .frequency = 1.3, .output = variant,
                            .jitter = 0.9, .octaves = 1, .lacunarity = 2};
    Field *field = node(OP_NOISE, 0, NULL).field;
    assert_non_null(field->data = noise_new(&settings, &error));
    Subject subject = {0};
    snprintf(subject.name, sizeof subject.name, "%s noise in %dD, variant %d", kind->name, dimensions,
             variant);
    check_field(check, subject, field);
}

static inline void check_operation(SubjectCheck *check, Operation op, int variant) {
    Random random = {variant};
    Operand inputs[OPERATION_MAX_INPUTS];
    for (int i = 0; i < operation_arity(op); i++) {
        const Parameter *parameter = &OPERATIONS[op].parameters[i];
        double low = fmax(parameter->low, 0.1), high = fmin(parameter->high ? parameter->high : 2, 2);
        inputs[i] = parameter->number_only ? number(draw(&random, low, high)) : wave(&random);
    }
    Field *field = node(op, operation_arity(op), inputs).field;
    field->data = new_data(op, &random, variant);
    Subject subject = {0};
    snprintf(subject.name, sizeof subject.name, "the operation %s, variant %d", OPERATIONS[op].name, variant);
    check_field(check, subject, field);
}

// Input k is a wave along axis k. Some primitives are no operation's whole spelling, so this has no graph.
static inline Program *primitive_program(Primitive op, int variant, bool gradient) {
    Random random = {variant};
    Builder builder = builder_start(&error), *b = &builder;
    int axes[AXIS_COUNT], inputs[PRIMITIVE_MAX_ARITY];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        axes[axis] = builder_add(b, (Step){PRIM_COORDINATE, .axis = axis});
    for (int k = 0; k < PRIMITIVE_MAX_ARITY; k++) {
        int sine = builder_unary(b, PRIM_SIN, axes[k % AXIS_COUNT]);
        int swing = builder_with_number(b, PRIM_MULTIPLY, sine, draw(&random, 0.5, 2));
        inputs[k] = builder_with_number(b, PRIM_ADD, swing, draw(&random, -1, 2));
    }
    int value = builder_apply(b, op, inputs), results[AXIS_COUNT] = {value};
    for (int axis = 0; gradient && axis < AXIS_COUNT; axis++)
        results[axis] = builder_differentiate(b, value, axes[axis]);
    return builder_finish(b, results, gradient ? AXIS_COUNT : 1);
}

static inline void check_primitive(SubjectCheck *check, Primitive op, int variant) {
    Program *value = primitive_program(op, variant, false), *gradient = primitive_program(op, variant, true);
    Subject subject = {.value = value, .gradient = gradient};
    snprintf(subject.name, sizeof subject.name, "the primitive %s, variant %d", PRIMITIVES[op].name, variant);
    check(&subject);
    memory_free(value);
    memory_free(gradient);
}

static inline void for_each_subject(SubjectCheck *check) {
    for (const NoiseKind *kind = NOISE_KINDS; kind < NOISE_KINDS + NOISE_KIND_COUNT; kind++)
        for (int dimensions = LEAST_DIMENSIONS;
             noise_kind_lists(kind, "output") && dimensions <= kind->dimensions; dimensions++) {
            check_noise(check, kind, dimensions, CELLULAR_EDGE);
            check_noise(check, kind, dimensions, CELLULAR_POINT_X + dimensions - 1);
        }
    for (int variant = 0; variant < VARIANTS; variant++) {
        for (const NoiseKind *kind = NOISE_KINDS; kind < NOISE_KINDS + NOISE_KIND_COUNT; kind++)
            for (int dimensions = LEAST_DIMENSIONS; dimensions <= kind->dimensions; dimensions++)
                check_noise(check, kind, dimensions, variant);
        for (int op = 0; op < OPERATION_COUNT; op++) check_operation(check, op, variant);
        for (int op = 0; op < PRIMITIVE_COUNT; op++)
            if (PRIMITIVES[op].is_arithmetic) check_primitive(check, op, variant);
    }
}
