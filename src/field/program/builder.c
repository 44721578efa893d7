#include "field/program/builder.h"

#include <string.h>

#include "base/memory.h"

// A field that is read in several places is worked out in each, so a small graph can make a huge program.
enum { MOST_ENTRIES = 1 << 18 };

struct Entry {
    Step key;
    int step;
    bool used;
};

static uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static bool same(const Step *a, const Step *b) {
    return a->op == b->op && memcmp(a->inputs, b->inputs, sizeof a->inputs) == 0 &&
           bits_of(a->number) == bits_of(b->number) && a->data == b->data && a->axis == b->axis &&
           a->is_slope == b->is_slope;
}

static uint64_t stir(uint64_t hash, uint64_t part) {
    return (hash ^ hash >> 32 ^ part) * 0x9E3779B97F4A7C15U;
}

static Entry *find(const Builder *builder, const Step *key) {
    uint64_t hash = stir(stir(stir(stir(0, key->op), bits_of(key->number)), (uintptr_t)key->data), key->axis);
    for (int k = 0; k < PRIMITIVE_MAX_ARITY; k++) hash = stir(hash, key->inputs[k]);
    for (hash >>= 40;; hash++) {
        Entry *entry = &builder->entries[hash & (builder->capacity - 1)];
        if (!entry->used || same(&entry->key, key)) return entry;
    }
}

// Keeps the table at most half full, with room for as many steps as entries.
static bool make_room(Builder *builder) {
    if (2 * builder->entry_count < builder->capacity) return true;
    if (builder->entry_count >= MOST_ENTRIES)
        return error_set(
            builder->error,
            "this field is too large: reading its parts in so many places takes more than %d steps",
            MOST_ENTRIES / 2);
    Builder old = *builder;
    int capacity = old.capacity ? 2 * old.capacity : 32;
    Step *steps = memory_resize(old.steps, capacity / 2, sizeof *steps, builder->error);
    if (!steps) return false;
    builder->steps = steps;
    Entry *entries = memory_zeroed(capacity, sizeof *entries, builder->error);
    if (!entries) return false;
    builder->entries = entries;
    builder->capacity = capacity;
    for (int i = 0; i < old.capacity; i++)
        if (old.entries[i].used) *find(builder, &old.entries[i].key) = old.entries[i];
    memory_free(old.entries);
    return true;
}

// The key's entry, which gets this step if it is new.
static int enter(Builder *builder, Step key, int step) {
    builder->failed = builder->failed || !make_room(builder);
    if (builder->failed) return STEP_ZERO;
    Entry *entry = find(builder, &key);
    if (!entry->used) {
        *entry = (Entry){key, step, true};
        builder->entry_count++;
    }
    return entry->step;
}

static int append(Builder *builder, Step step) {
    int number = enter(builder, step, builder->count);
    if (!builder->failed && number == builder->count) builder->steps[builder->count++] = step;
    return number;
}

int builder_constant(Builder *builder, double number) {
    return append(builder, (Step){PRIM_CONSTANT, .number = number + 0});
}

Builder builder_start(Error *error) {
    Builder builder = {.error = error};
    builder_constant(&builder, 0);
    return builder;
}

static bool is_constant(const Builder *builder, int step, double number) {
    return builder->steps[step].op == PRIM_CONSTANT && builder->steps[step].number == number;
}

// The input that the step would merely repeat, or -1.
static int unchanged_input(const Builder *builder, Step step) {
    Primitive op = step.op;
    bool is_sum = op == PRIM_ADD || op == PRIM_SUBTRACT;
    if (!is_sum && op != PRIM_MULTIPLY && op != PRIM_DIVIDE && op != PRIM_CHAIN) return -1;
    double neutral = is_sum ? 0 : 1;
    if (is_constant(builder, step.inputs[1], neutral)) return step.inputs[0];
    return op != PRIM_SUBTRACT && op != PRIM_DIVIDE && is_constant(builder, step.inputs[0], neutral)
               ? step.inputs[1]
               : -1;
}

int builder_add(Builder *builder, Step step) {
    if (builder->failed) return STEP_ZERO;
    bool is_known = !(PRIMITIVES[step.op].traits & TRAIT_UNFOLDED);
    double inputs[PRIMITIVE_MAX_ARITY];
    for (int i = 0; i < PRIMITIVE_MAX_ARITY; i++) {
        is_known = is_known && builder->steps[step.inputs[i]].op == PRIM_CONSTANT;
        inputs[i] = builder->steps[step.inputs[i]].number;
    }
    if (is_known) return builder_constant(builder, step_value(&step, inputs, NULL));
    int input = unchanged_input(builder, step);
    return input >= 0 ? input : append(builder, step);
}

int builder_apply(Builder *builder, Primitive op, const int *inputs) {
    Step step = {op};
    for (int k = 0; k < PRIMITIVES[op].arity; k++) step.inputs[k] = inputs[k];
    return builder_add(builder, step);
}

// No step has a field for its data, so these keys are told apart from steps.
static Step reading_key(const void *field, Site site) {
    Step key = {.number = site.stretch, .data = field};
    memcpy(key.inputs, site.axes, sizeof site.axes);
    return key;
}

int builder_recall(const Builder *builder, const void *field, Site site) {
    if (builder->failed) return STEP_ZERO;
    Step key = reading_key(field, site);
    const Entry *entry = find(builder, &key);
    return entry->used ? entry->step : -1;
}

void builder_remember(Builder *builder, const void *field, Site site, int step) {
    enter(builder, reading_key(field, site), step);
}

// `numbers` arrives zeroed, marks the steps that are needed, and then holds their new numbers.
static Program *keep_needed(const Builder *builder, const int *results, int result_count, int *numbers) {
    int count = 1;
    for (int i = 0; i < result_count; i++) numbers[results[i]] = true;
    for (int i = builder->count - 1; i > 0; i--) {
        count += numbers[i];
        for (int input = 0; numbers[i] && input < PRIMITIVE_MAX_ARITY; input++)
            numbers[builder->steps[i].inputs[input]] = true;
    }
    Program *program = memory_zeroed(1, sizeof *program + count * sizeof(Step), builder->error);
    if (!program) return NULL;
    numbers[0] = 0;
    program->count = 1;
    program->dimensions = LEAST_DIMENSIONS;
    for (int i = 1; i < builder->count; i++) {
        if (!numbers[i]) continue;
        Step step = builder->steps[i];
        for (int input = 0; input < PRIMITIVE_MAX_ARITY; input++)
            step.inputs[input] = numbers[step.inputs[input]];
        numbers[i] = step.op == PRIM_COPY ? step.inputs[0] : program->count;
        if (step.op != PRIM_COPY) program->steps[program->count++] = step;
        if (step.op == PRIM_COORDINATE && step.axis >= program->dimensions)
            program->dimensions = step.axis + 1;
        if (step.op == PRIM_COORDINATE) program->reads[step.axis] = true;
        program->has_callbacks |= step.op == PRIM_CALLBACK;
    }
    program->result_count = result_count;
    for (int i = 0; i < result_count; i++) program->results[i] = numbers[results[i]];
    return program;
}

Program *builder_finish(Builder *builder, const int *results, int result_count) {
    int *numbers = builder->failed ? NULL : memory_zeroed(builder->count, sizeof *numbers, builder->error);
    Program *program = numbers ? keep_needed(builder, results, result_count, numbers) : NULL;
    memory_free(numbers);
    memory_free(builder->steps);
    memory_free(builder->entries);
    return program;
}
