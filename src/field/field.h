// A field: one node of an immutable expression graph. Whoever makes a field keeps its inputs alive as long as
// it.
#pragma once

#include "field/program.h"

enum { FIELD_MAX_NODES = 10000, FIELD_MAX_INPUTS = 5 };

typedef struct Field Field;

typedef struct {
    Field *field; // or NULL, for the number
    double number;
} Operand;

struct Field {
    Op op;
    int input_count;
    Operand inputs[FIELD_MAX_INPUTS];
    void *data; // what the op names; set by the maker, and freed with the field

    int most_nodes;          // no fewer than the distinct fields in its graph
    const char *no_gradient; // the reason, if it has none
    uint64_t visit;          // stamps it while a graph is counted
    Program *program, *gradient_program;
    bool was_given_z; // so that the owner can warn just once
};

Field *field_new(Op op, const Operand *inputs, int count, Error *error);
void field_free(Field *field);

// Each is compiled when first asked for, and belongs to the field.
const Program *field_program(Field *field, Error *error);
const Program *field_gradient_program(Field *field, Error *error);
