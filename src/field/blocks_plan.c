// Decides the shape of each step's values, the size of a block, and where in a worker's memory each one lies.
#include "base/memory.h"
#include "base/parallel.h"
#include "field/blocks.h"

enum { CACHE_DOUBLES = 1 << 16 }; // half a megabyte: a second-level cache holds it

static bool is_full(const struct Storage *storage) { return storage->by_column && storage->by_row; }

static void find_shapes(Blocks *blocks, bool scattered) {
    const Program *program = blocks->program;
    for (int i = 1; i < program->count; i++) {
        const Step *step = &program->steps[i];
        struct Storage *own = &blocks->storage[i];
        bool full = step->op == OP_NOISE || step->op == OP_CALLBACK || (scattered && step->op != OP_CONSTANT);
        own->by_column = full || step->op == OP_X;
        own->by_row = full || step->op == OP_Y;
        for (int k = 0; k < op_input_count(step->op); k++) {
            struct Storage *input = &blocks->storage[step->inputs[k]];
            own->by_column |= input->by_column;
            own->by_row |= input->by_row;
            input->last_use = i;
        }
    }
}

// Numbers the slots of one size, reusing each once its value has been used for the last time. A slot's number
// is left in `offset`, and `spare` has room for one for each step. Returns how many there are.
static int assign_slots(Blocks *blocks, bool full, int *spare) {
    const Step *steps = blocks->program->steps;
    int slots = 0, spare_count = 0;
    for (int i = 1; i < blocks->program->count; i++) {
        if (steps[i].op <= OP_Z) continue;
        if (is_full(&blocks->storage[i]) == full)
            blocks->storage[i].offset = spare_count ? spare[--spare_count] : slots++;
        for (int k = 0; k < op_input_count(steps[i].op); k++) {
            struct Storage *input = &blocks->storage[steps[i].inputs[k]];
            if (steps[steps[i].inputs[k]].op <= OP_Z || is_full(input) != full || input->last_use != i)
                continue;
            spare[spare_count++] = (int)input->offset;
            input->last_use = 0;
        }
    }
    return slots;
}

// Even shares, so that a grid of 129 is not 128 and 1.
static int share_of(int count, int most, int grain) {
    int parts = (count + most - 1) / most;
    return round_up((count + parts - 1) / parts, grain);
}

static void choose_size(Blocks *blocks, int columns, int rows, int full_slots) {
    bool lone_noise = full_slots == 1 && blocks->program->steps[blocks->program->results[0]].op == OP_NOISE;
    blocks->width = share_of(columns, BLOCK_MAX_SIDE, BLOCK_GRAIN);
    int height = lone_noise ? 64 : 32;
    while (height > 1 && (size_t)full_slots * blocks->width * height > CACHE_DOUBLES) height /= 2;
    blocks->height = share_of(rows, height, 1);
}

Blocks *blocks_new(const Program *program, int columns, int rows, bool scattered, Error *error) {
    Blocks *blocks =
        memory_zeroed(1, sizeof *blocks + program->count * (sizeof *blocks->storage + sizeof(int)), error);
    if (!blocks) return NULL;
    blocks->program = program;
    find_shapes(blocks, scattered);
    int *spare = (int *)(blocks->storage + program->count);
    int full_slots = assign_slots(blocks, true, spare), line_slots = assign_slots(blocks, false, spare);
    choose_size(blocks, columns, rows, full_slots);

    // A worker's memory is a block of floats for the noises, then the lines, then the full blocks.
    size_t area = (size_t)blocks->width * blocks->height;
    size_t first_line = area / 2, first_full = first_line + (size_t)line_slots * BLOCK_MAX_SIDE;
    for (int i = 0; i < program->count; i++) {
        struct Storage *own = &blocks->storage[i];
        own->offset =
            is_full(own) ? first_full + own->offset * area : first_line + own->offset * BLOCK_MAX_SIDE;
    }
    blocks->bytes_per_worker = (first_full + full_slots * area) * sizeof(double);
    blocks->workers = program->has_callbacks ? 1 : parallel_workers();
    blocks->memory = memory_alloc(blocks->workers, blocks->bytes_per_worker, error);
    if (blocks->memory) return blocks;
    memory_free(blocks);
    return NULL;
}

void blocks_free(Blocks *blocks) {
    if (blocks) memory_free(blocks->memory);
    memory_free(blocks);
}
