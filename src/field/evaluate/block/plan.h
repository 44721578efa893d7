// Plans how a program is run over blocks of samples that fit in the cache. Private to src/field/evaluate.
//
// A step's shape is the set of a block's axes along which it varies, and it is worked out only along those:
// what depends on x alone, once a column. A noise whose x and y have such shapes gets the row-and-column
// kernel.
//
// A noise's value and slopes at the same place are one pass. Other steps of one shape that come together are
// a stretch, all of which is run for one line before the next, so that its values stay in the first-level
// cache.
#pragma once

#include "field/program/program.h"
#include "noise/block.h"

enum { BY_COLUMN = 1 << AXIS_X, BY_ROW = 1 << AXIS_Y, BY_SLICE = 1 << AXIS_Z, SHAPE_COUNT = 8 };
enum { STRETCH_MAX_STEPS = 12 }; // each takes 640 bytes of the stack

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
        int direct_result; // if it goes straight to its result's floats, 1 more than that one's number
        bool follows;      // it is run with an earlier step, as part of a pass or a stretch
        int next;          // in that, or 0
        bool is_passing;   // only its own stretch reads it, so one line is all that it keeps
        int last_use;
        size_t offset; // in a worker's doubles
    } storage[];
} Blocks;

// Plans for lattices of about this many columns, rows and slices, or with NULL for rows of unrelated points.
Blocks *blocks_new(const Program *program, const int lattice[3], Error *error);
void blocks_free(Blocks *blocks);
