// A field: one node of an immutable expression graph. Whoever makes a field keeps its inputs alive as long as
// it.
#pragma once

#include "base/error.h"
#include "field/graph/operation.h"

enum { FIELD_MAX_NODES = 10000 };

typedef struct Field Field;

// The inputs of a noise that has any, in the order of its row in operations.def. Only exported code reads
// them: the Noise holds their defaults.
typedef enum {
    TUNED_SEED,
    TUNED_FREQUENCY,
    TUNED_PERSISTENCE,
    TUNED_LACUNARITY,
    TUNED_JITTER,
    TUNED_COUNT
} Tuned;

typedef struct {
    Field *field; // or NULL, for the number
    double number;
} Operand;

struct Field {
    Operation op;
    int input_count;
    Operand inputs[OPERATION_MAX_INPUTS];
    void *data; // what the op names; set by the maker, and freed with the field

    int most_nodes;                             // no fewer than the distinct fields in its graph
    int depth;                                  // the fields on the longest way down from it, itself included
    bool varies;                                // from place to place
    const Field *input;                         // a number input in its graph, if there is one
    const char *no_gradient;                    // the reason, if it has none
    Field *next_counted;                        // NULL but while a graph is being counted
    struct Program *program, *gradient_program; // kept here by program/compile.c
    bool was_given[AXIS_COUNT];                 // so that the owner can warn just once
};

Field *field_new(Operation op, const Operand *inputs, int count, Error *error);
// Frees this node alone.
void field_free(Field *field);
