// Proven bounds on a program's values within a box.
#pragma once

#include "base/linear.h"
#include "field/program/program.h"

typedef struct {
    Interval range; // wherever the value is a number
    bool may_be_nan;
    Linear linear;
} StepRange;

// Fills in an entry for each of the program's steps. Those of its results hold for point calls and for floats
// alike. It allocates nothing and calls no callback, so any worker may run it on entries of its own.
void program_range_in_box(const Program *program, const Interval box[AXIS_COUNT], StepRange *steps);
