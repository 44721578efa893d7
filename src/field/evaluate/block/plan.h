// Plans how a program is run over blocks of samples that fit in the cache. Private to src/field/evaluate.
//
// A step's shape is the set of a block's axes along which it varies, and it is worked out only along those:
// what depends on x alone, once a column. A noise whose x and y have such shapes gets the row-and-column
// kernel.
#pragma once

#include "field/program/program.h"
#include "noise/block.h"

enum { BY_COLUMN = 1 << AXIS_X, BY_ROW = 1 << AXIS_Y, BY_SLICE = 1 << AXIS_Z, SHAPE_COUNT = 8 };

// The plan for a program, and each worker's memory.
typedef struct Blocks {
    const Program *program;
    int size[3]; // of the largest block
    bool is_scattered;
    int whole_shape;             // the axes along which a block has several samples
    int coordinates[AXIS_COUNT]; // their steps, or 0 for those that are not read
    size_t doubles_per_worker;
    double *memory;
    struct Storage {
        int shape;
        bool on_rows;      // it takes a row-and-column kernel
        int direct_result; // for a noise that goes straight to its result's floats, 1 more than that one's
                           // number
        // A noise's value and slopes at the same place are one pass, which is run at the first of their
        // steps.
        bool follows;
        int next_in_pass;
        int last_use;
        size_t offset; // in a worker's doubles
    } storage[];
} Blocks;

// Plans for lattices of about this many columns, rows and slices, or with NULL for rows of unrelated points.
Blocks *blocks_new(const Program *program, const int lattice[3], Error *error);
void blocks_free(Blocks *blocks);
