// One block of samples that a worker is evaluating. Private to src/field/evaluate.
#pragma once

#include "field/evaluate/block/plan.h"

typedef struct {
    float *first;
    size_t row_stride, slice_stride;
} BlockOutput;

typedef struct {
    const Blocks *blocks;
    int size[3];                 // the columns, rows and slices that are wanted
    int width;                   // the columns that are worked out, which is a whole number of grains
    int strides[SHAPE_COUNT][3]; // of the values of each shape
    double *memory;
    const Caller *caller;
    const BlockOutput *outputs; // for each result of a lattice, since a step may go straight there
    const Upcoming *upcoming;   // the next block's points, or NULL
} Block;

// The number for column i, row j and slice k is at first[i * strides[0] + j * strides[1] + k * strides[2]].
typedef struct {
    double *first;
    int strides[3];
} Values;

void block_start(Block *block, const Blocks *blocks, int worker, const int size[3], const Caller *caller);
// Where a step's values lie. A coordinate's are to be written there before the block is run.
static inline Values block_values(const Block *block, int step) {
    const Step *own = &block->blocks->program->steps[step];
    if (own->op == PRIM_CONSTANT) return (Values){(double *)&own->number};
    const struct Storage *storage = &block->blocks->storage[step];
    const int *strides = block->strides[storage->is_passing ? BY_COLUMN : storage->shape];
    return (Values){block->memory + storage->offset, {strides[0], strides[1], strides[2]}};
}
