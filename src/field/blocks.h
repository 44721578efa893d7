// Runs a program over a block of samples that fits in the cache. Private to src/field.
//
// Noises are worked out in floats, and all else in doubles. What depends on x alone is worked out once a
// column, and on y alone once a row; a noise whose coordinates are of those shapes gets the row-and-column
// kernel.
#pragma once

#include "field/program.h"
#include "noise/block.h"

typedef struct {
    int columns, rows;   // that are wanted; whole multiples of the grain are worked out
    Coordinates axes[3]; // with room for that
} Block;

// The plan for a program, and each worker's memory.
typedef struct {
    const Program *program;
    int width, height;  // of the largest block
    bool ends_in_noise; // which goes straight into the grid
    size_t bytes_per_worker;
    char *memory;
    double *positions; // room for those of a grid's columns and rows, and two grains more of each
    struct Storage {
        bool by_column, by_row;
        bool on_rows; // a noise that takes the row-and-column kernel
        int last_use;
        size_t offset; // in a worker's doubles
    } storage[];
} Blocks;

// Plans for a grid of this size, or with `scattered` for one row of unrelated points.
Blocks *blocks_new(const Program *program, int columns, int rows, bool scattered, Error *error);
void blocks_free(Blocks *blocks);

// Gives the result for scattered points, which lasts until the worker's next block.
Coordinates blocks_run(const Blocks *blocks, int worker, const Block *block, const Caller *caller);
// Writes the result for a grid to rows of floats.
void blocks_run_into(const Blocks *blocks, int worker, const Block *block, const Caller *caller,
                     float *target, size_t stride);

static inline bool is_vector_noise(const Step *step) { return step->op == OP_NOISE && !step->slope; }
