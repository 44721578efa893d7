// Turns the graphs of fields into programs.
#pragma once

#include "field/graph/field.h"
#include "field/program/program.h"

// One result of a program: a field's value, or its slope along an axis.
typedef struct {
    const Field *field;
    bool is_slope;
    int axis;
} ProgramOutput;

// From 1 to PROGRAM_MAX_RESULTS outputs, whose shared work is done once. The fields must outlive the program.
// Free it with memory_free.
Program *program_compile(const ProgramOutput *outputs, int count, Error *error);
// The same, for exported code. Where other programs have the inputs' defaults, this has steps, and a noise
// whose frequency is an input is read in its own cells. It is to be described or bounded, and never run.
Program *program_compile_open(const ProgramOutput *outputs, int count, Error *error);

// Each of these is compiled when first asked for, and belongs to the field.
const Program *field_program(Field *field, Error *error);
const Program *field_gradient_program(Field *field, Error *error);
