#include "field/builder.h"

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
           bits_of(a->number) == bits_of(b->number) && a->data == b->data && a->slope == b->slope;
}

static Entry *find(const Builder *builder, const Step *key) {
    uint64_t parts[] = {key->op,        bits_of(key->number), (uintptr_t)key->data, key->slope,
                        key->inputs[0], key->inputs[1],       key->inputs[2]};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        hash = (hash ^ hash >> 32 ^ parts[i]) * 0x9E3779B97F4A7C15U;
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
    return append(builder, (Step){OP_CONSTANT, .number = number + 0});
}

Builder builder_start(Error *error) {
    Builder builder = {.error = error};
    builder_constant(&builder, 0);
    return builder;
}

static bool is_constant(const Builder *builder, int step, double number) {
    return builder->steps[step].op == OP_CONSTANT && builder->steps[step].number == number;
}

// The input that the step would merely repeat, or -1.
static int unchanged_input(const Builder *builder, Step step) {
    Op op = step.op;
    double neutral = op == OP_ADD || op == OP_SUBTRACT ? 0 : 1;
    if (op < OP_ADD || op > OP_CHAIN) return -1;
    if (is_constant(builder, step.inputs[1], neutral)) return step.inputs[0];
    return op != OP_SUBTRACT && op != OP_DIVIDE && is_constant(builder, step.inputs[0], neutral)
               ? step.inputs[1]
               : -1;
}

int builder_add(Builder *builder, Step step) {
    if (builder->failed) return STEP_ZERO;
    bool is_known = step.op >= OP_CURVE && step.op != OP_COPY;
    double inputs[3];
    for (int i = 0; i < 3; i++) {
        is_known = is_known && builder->steps[step.inputs[i]].op == OP_CONSTANT;
        inputs[i] = builder->steps[step.inputs[i]].number;
    }
    if (is_known) return builder_constant(builder, step_value(&step, inputs, NULL));
    int input = unchanged_input(builder, step);
    return input >= 0 ? input : append(builder, step);
}

// No step has the op OP_AT, so these keys are told apart from steps.
static Step reading_key(const void *field, Site site) {
    return (Step){OP_AT, {site.axes[0], site.axes[1], site.axes[2]}, site.stretch, field};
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
static Program *keep_needed(const Builder *builder, const int results[3], int *numbers) {
    int count = 1;
    for (int i = 0; i < 3; i++) numbers[results[i]] = true;
    for (int i = builder->count - 1; i > 0; i--) {
        count += numbers[i];
        for (int input = 0; numbers[i] && input < 3; input++) numbers[builder->steps[i].inputs[input]] = true;
    }
    Program *program = memory_zeroed(1, sizeof *program + count * sizeof(Step), builder->error);
    if (!program) return NULL;
    numbers[0] = 0;
    program->count = 1;
    for (int i = 1; i < builder->count; i++) {
        if (!numbers[i]) continue;
        Step step = builder->steps[i];
        for (int input = 0; input < 3; input++) step.inputs[input] = numbers[step.inputs[input]];
        numbers[i] = step.op == OP_COPY ? step.inputs[0] : program->count;
        if (step.op != OP_COPY) program->steps[program->count++] = step;
        program->uses_z |= step.op == OP_Z;
        program->has_callbacks |= step.op == OP_CALLBACK;
    }
    for (int i = 0; i < 3; i++) program->results[i] = numbers[results[i]];
    return program;
}

Program *builder_finish(Builder *builder, const int results[3]) {
    int *numbers = builder->failed ? NULL : memory_zeroed(builder->count, sizeof *numbers, builder->error);
    Program *program = numbers ? keep_needed(builder, results, numbers) : NULL;
    memory_free(numbers);
    memory_free(builder->steps);
    memory_free(builder->entries);
    return program;
}
