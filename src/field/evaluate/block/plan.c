// Decides the shape of each step's values, the size of a block, and where in a worker's memory each one lies.
#include "field/evaluate/block/plan.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "base/parallel.h"

enum { CACHE_DOUBLES = 1 << 16 }; // half a megabyte: a second-level cache holds it
enum { ROWS_OF_POINTS = 2 };      // in a block, which makes one of the noise kernels' batches
enum { FOR_GOOD = INT_MAX };      // as a last use

static bool can_use_rows(const Blocks *blocks, const Step *step, int shape) {
    bool has_rows = step->op == PRIM_SURFACE || (step->op == PRIM_NOISE && noise_has_rows(step->data));
    if (blocks->is_scattered || !has_rows || !(shape & BY_COLUMN && shape & BY_ROW)) return false;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (blocks->storage[step->inputs[axis]].shape & (BY_COLUMN | BY_ROW) & ~(1 << axis)) return false;
    return true;
}

// The shape that a step has whatever its inputs are.
static int least_shape(const Blocks *blocks, const Step *step) {
    if (step->op == PRIM_COORDINATE)
        return blocks->whole_shape & (blocks->is_scattered ? ~0 : 1 << step->axis);
    return step->op == PRIM_NOISE || step->op == PRIM_CALLBACK ? blocks->whole_shape & ~BY_SLICE : 0;
}

static void find_shapes(Blocks *blocks) {
    const Program *program = blocks->program;
    for (int i = 1; i < program->count; i++) {
        const Step *step = &program->steps[i];
        struct Storage *own = &blocks->storage[i];
        if (step->op == PRIM_COORDINATE) blocks->coordinates[step->axis] = i;
        own->shape = least_shape(blocks, step);
        for (int k = 0; k < PRIMITIVES[step->op].arity; k++)
            own->shape |= blocks->storage[step->inputs[k]].shape;
        own->on_rows = can_use_rows(blocks, step, own->shape);
    }
}

static bool share_a_pass(const Step *a, const Step *b) {
    return a->data == b->data && a->number == b->number &&
           memcmp(a->inputs, b->inputs, sizeof a->inputs) == 0;
}

// `firsts` arrives zeroed, with room for one for each step. It is a hash table of each pass's first step.
static void find_passes(Blocks *blocks, int *firsts) {
    const Program *program = blocks->program;
    for (int i = 1; i < program->count; i++) {
        const Step *step = &program->steps[i];
        if (step->op != PRIM_NOISE) continue;
        uint32_t hash = (uint32_t)((uintptr_t)step->data >> 4);
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            hash = (hash ^ hash >> 15 ^ step->inputs[axis]) * 0x9E3779B1U;
        int at = (int)(hash % program->count);
        while (firsts[at] && !share_a_pass(step, &program->steps[firsts[at]])) at = (at + 1) % program->count;
        if (!firsts[at]) {
            firsts[at] = i;
            continue;
        }
        blocks->storage[i].follows = true;
        blocks->storage[i].next = blocks->storage[firsts[at]].next;
        blocks->storage[firsts[at]].next = i;
    }
}

static void find_stretches(Blocks *blocks) {
    for (int i = 1, last = 0, length = 0; i < blocks->program->count; i++) {
        struct Storage *own = &blocks->storage[i];
        Primitive op = blocks->program->steps[i].op;
        if (op == PRIM_CONSTANT || op == PRIM_COORDINATE || own->follows) continue;
        bool goes_by_lines = op != PRIM_NOISE && op != PRIM_CALLBACK && !own->on_rows;
        own->follows =
            goes_by_lines && last && own->shape == blocks->storage[last].shape && length < STRETCH_MAX_STEPS;
        if (own->follows) blocks->storage[last].next = i;
        length = own->follows ? length + 1 : 1;
        last = goes_by_lines ? i : 0;
    }
}

// What is the same in every slice is kept for the blocks that follow in z.
static void find_last_uses(Blocks *blocks) {
    const Program *program = blocks->program;
    for (int i = 1; i < program->count; i++)
        for (int k = 0; k < PRIMITIVES[program->steps[i].op].arity; k++) {
            struct Storage *input = &blocks->storage[program->steps[i].inputs[k]];
            if (input->last_use != FOR_GOOD)
                input->last_use = blocks->storage[i].shape & ~input->shape & BY_SLICE ? FOR_GOOD : i;
        }
    for (int r = 0; r < program->result_count; r++) {
        struct Storage *own = &blocks->storage[program->results[r]];
        Primitive op = program->steps[program->results[r]].op;
        bool can_write =
            op != PRIM_COORDINATE && op != PRIM_CALLBACK && !(op == PRIM_SURFACE && own->on_rows);
        bool is_direct =
            can_write && own->last_use == 0 && own->shape == blocks->whole_shape && !blocks->is_scattered;
        own->direct_result = is_direct ? r + 1 : 0;
        own->last_use = FOR_GOOD;
    }
}

static void find_passing_values(Blocks *blocks) {
    struct Storage *storage = blocks->storage;
    for (int first = 1; first < blocks->program->count; first++) {
        if (storage[first].follows || blocks->program->steps[first].op == PRIM_NOISE ||
            !(storage[first].shape & BY_COLUMN))
            continue;
        int last = first;
        while (storage[last].next) last = storage[last].next;
        for (int i = first; i != last; i = storage[i].next)
            storage[i].is_passing = storage[i].last_use <= last;
    }
}

// Values are kept in slots, of which there is a pool for each shape and one for passing values.
enum { NO_POOL = -1, PASSING_POOL = SHAPE_COUNT, POOL_COUNT };

static int pool_of(const Blocks *blocks, int step) {
    const struct Storage *own = &blocks->storage[step];
    if (blocks->program->steps[step].op == PRIM_CONSTANT || own->direct_result) return NO_POOL;
    return own->is_passing ? PASSING_POOL : own->shape;
}

// Numbers the slots of one pool, reusing each once its value has been used for the last time. A slot's number
// is left in `offset`, and `spare` has room for one for each step. Returns how many there are.
//
// The coordinates are loaded before any step is run, which is safe because they come first.
static int assign_slots(Blocks *blocks, int pool, int *spare) {
    const Step *steps = blocks->program->steps;
    int slots = 0, spare_count = 0;
    for (int i = 1; i < blocks->program->count; i++) {
        bool is_noise = steps[i].op == PRIM_NOISE; // whose first step makes all of its pass's values
        for (int made = is_noise && blocks->storage[i].follows ? 0 : i; made;
             made = is_noise ? blocks->storage[made].next : 0)
            if (pool_of(blocks, made) == pool)
                blocks->storage[made].offset = spare_count ? spare[--spare_count] : slots++;
        for (int k = 0; k < PRIMITIVES[steps[i].op].arity; k++) {
            struct Storage *input = &blocks->storage[steps[i].inputs[k]];
            if (input->last_use != i || pool_of(blocks, steps[i].inputs[k]) != pool) continue;
            spare[spare_count++] = (int)input->offset;
            input->last_use = 0;
        }
    }
    return slots;
}

// The first axis of a shape is padded to a whole grain.
static size_t slot_doubles(const int size[3], int pool) {
    int shape = pool == PASSING_POOL ? BY_COLUMN : pool;
    size_t doubles = 1;
    for (int axis = 0; axis < 3; axis++)
        if (shape & 1 << axis) doubles *= doubles == 1 ? round_up(size[axis], BLOCK_GRAIN) : size[axis];
    return doubles == 1 ? BLOCK_GRAIN : doubles;
}

// Leaves out the lines, which would be little shorter in a smaller block.
static size_t doubles_to_cache(const int size[3], const int slots[POOL_COUNT]) {
    size_t doubles = 0;
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        if (shape & (shape - 1)) doubles += slots[shape] * slot_doubles(size, shape);
    return doubles;
}

// Even shares, so that a grid of 129 is not 128 and 1.
static int share_of(int count, int most, int grain) {
    int parts = (count + most - 1) / most;
    return round_up((count + parts - 1) / parts, grain);
}

static void choose_size(Blocks *blocks, const int lattice[3], const int slots[POOL_COUNT]) {
    // The row-and-column kernel likes a tall block, but the values that others keep must stay in the cache.
    bool has_rows = false;
    for (int i = 0; i < blocks->program->count; i++) has_rows |= blocks->storage[i].on_rows;
    int kept = slots[blocks->whole_shape], tallest = !has_rows || kept > 2 ? 32 : kept > 0 ? 64 : 160;
    int most[3] = {BLOCK_MAX_SIDE, tallest, 64}, *size = blocks->size;
    for (;;) {
        for (int axis = 0; axis < 3; axis++)
            size[axis] = share_of(lattice[axis], most[axis], axis == AXIS_X ? BLOCK_GRAIN : 1);
        int longer = size[AXIS_Z] > size[AXIS_Y] ? AXIS_Z : AXIS_Y;
        if (size[longer] == 1 || doubles_to_cache(size, slots) <= CACHE_DOUBLES) return;
        most[longer] /= 2;
    }
}

Blocks *blocks_new(const Program *program, const int lattice[3], Error *error) {
    Blocks *blocks =
        memory_zeroed(1, sizeof *blocks + program->count * (sizeof *blocks->storage + sizeof(int)), error);
    if (!blocks) return NULL;
    blocks->program = program;
    blocks->is_scattered = !lattice;
    blocks->whole_shape = BY_COLUMN | BY_ROW | (lattice && lattice[AXIS_Z] > 1 ? BY_SLICE : 0);
    find_shapes(blocks);
    int slots[POOL_COUNT], *scratch = (int *)(blocks->storage + program->count);
    find_passes(blocks, scratch);
    find_stretches(blocks);
    find_last_uses(blocks);
    find_passing_values(blocks);
    for (int pool = 0; pool < POOL_COUNT; pool++) slots[pool] = assign_slots(blocks, pool, scratch);
    choose_size(blocks, lattice ? lattice : (int[]){BLOCK_MAX_SIDE, ROWS_OF_POINTS, 1}, slots);

    size_t starts[POOL_COUNT];
    for (int pool = 0; pool < POOL_COUNT; pool++) {
        starts[pool] = blocks->doubles_per_worker;
        blocks->doubles_per_worker += slots[pool] * slot_doubles(blocks->size, pool);
    }
    for (int i = 0; i < program->count; i++) {
        int pool = pool_of(blocks, i);
        size_t *offset = &blocks->storage[i].offset;
        if (pool != NO_POOL) *offset = starts[pool] + *offset * slot_doubles(blocks->size, pool);
    }
    blocks->memory = memory_alloc(program->has_callbacks ? 1 : parallel_workers(),
                                  blocks->doubles_per_worker * sizeof(double), error);
    if (blocks->memory) return blocks;
    memory_free(blocks);
    return NULL;
}

void blocks_free(Blocks *blocks) {
    if (blocks) memory_free(blocks->memory);
    memory_free(blocks);
}
