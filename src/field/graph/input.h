// Inputs: numbers and seeds that exported code is given at run time. Here each stands for its default.
#pragma once

#include <stdint.h>

#include "base/interval.h"

enum { INPUT_NAME_SIZE = 64, SEED_MAX_TERMS = 255 };

typedef struct {
    char name[INPUT_NAME_SIZE];
    double value;
    Interval range; // exported code keeps what it is given within this
} NumberInput;

typedef enum {
    SEED_NUMBER,
    SEED_INPUT,
    SEED_DERIVE,
    SEED_ADD,
    SEED_SUBTRACT,
    SEED_MULTIPLY,
    SEED_XOR
} SeedOp;

typedef struct {
    SeedOp op;
    uint32_t number;            // or an input's default
    char name[INPUT_NAME_SIZE]; // an input's
} SeedTerm;

// A formula in seed inputs, with each operator after its two operands. It is one block with no pointers.
typedef struct {
    uint32_t value;
    int count;
    SeedTerm terms[];
} Seed;
