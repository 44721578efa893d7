// Builds a program step by step, doing nothing twice. Private to src/field/program.
//
// Steps are named by number. After a failure every call gives step 0, so only builder_finish needs checking.
#pragma once

#include "field/program/program.h"

enum { STEP_ZERO = 0 }; // the constant 0

typedef struct Entry Entry;

typedef struct {
    Step *steps;
    int count;
    Entry *entries; // a hash table of steps, and of whatever else is remembered
    int entry_count, capacity;
    bool is_open; // see program_compile_open
    bool failed;
    Error *error;
} Builder;

// Where a field is being read: the steps that give its coordinates, and what multiplies its noises' periods.
typedef struct {
    int axes[AXIS_COUNT];
    double stretch;
} Site;

Builder builder_start(Error *error);
// Frees the builder, and gives the steps that the results need, or NULL. Free them with memory_free.
Program *builder_finish(Builder *builder, const int *results, int result_count);

int builder_add(Builder *builder, Step step);
int builder_constant(Builder *builder, double number);

// Takes as many of the inputs as the primitive has.
int builder_apply(Builder *builder, Primitive op, const int *inputs);

static inline int builder_unary(Builder *builder, Primitive op, int a) {
    return builder_add(builder, (Step){op, {a}});
}
static inline int builder_binary(Builder *builder, Primitive op, int a, int b) {
    return builder_add(builder, (Step){op, {a, b}});
}
static inline int builder_ternary(Builder *builder, Primitive op, int a, int b, int c) {
    return builder_add(builder, (Step){op, {a, b, c}});
}
static inline int builder_with_number(Builder *builder, Primitive op, int a, double number) {
    return builder_binary(builder, op, a, builder_constant(builder, number));
}

// The step that was remembered for a field at a site, or -1.
int builder_recall(const Builder *builder, const void *field, Site site);
void builder_remember(Builder *builder, const void *field, Site site, int step);
