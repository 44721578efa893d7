// A program: a field's graph flattened into steps, each done once. Values, ranges and grids all come from it.
#pragma once

#include "field/operation.h"
#include "noise/noise.h"

// A function that the owner of a field supplies. It must keep within the range.
typedef struct {
    Interval range;
    int dimensions;
} Callback;

// Runs callbacks. It need not return: whatever calls it holds nothing that would have to be freed.
typedef struct {
    double (*call)(void *context, const Callback *callback, const double point[3]);
    void *context;
} Caller;

typedef struct {
    Op op;
    int inputs[3];    // earlier steps; a source's are its coordinates, and unused ones are 0
    double number;    // a constant's value, or the stretch of a noise's periods
    const void *data; // what the op names, which a field owns
    int slope; // 0 for the value of a source or curve, or 1 + the input along which its slope is wanted
} Step;

typedef struct {
    int results[3]; // the value, or the three parts of the gradient
    bool uses_z, has_callbacks;
    int count;
    Step steps[]; // the first is the constant 0
} Program;

// `inputs` holds the values of the step's inputs. Not for the coordinates.
double step_value(const Step *step, const double inputs[3], const Caller *caller);

// Fills in one value for each step.
void program_run(const Program *program, const double point[3], const Caller *caller, double *values);

// Bounds on the first result wherever it is a number. `rounding` widens them to hold in grids too.
bool program_range(const Program *program, bool rounding, Interval *range, Error *error);
