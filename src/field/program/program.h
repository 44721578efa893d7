// A program: a field's graph flattened into steps, each done once. Values, ranges and grids all come from it.
#pragma once

#include "field/graph/callback.h"
#include "field/graph/curve.h"
#include "field/graph/input.h"
#include "field/graph/primitive.h"
#include "grid/surface.h"
#include "noise/noise.h"
#include "volume/lookup.h"

typedef struct {
    Primitive op;
    int inputs[PRIMITIVE_MAX_ARITY]; // earlier steps; a source's are its coordinates, and unused ones are 0
    double number;                   // a constant's value, or the stretch of a noise's periods
    const void *data;                // what the op names, which a field owns
    int axis;                        // of a coordinate or its copy, or the input along which a slope is taken
    bool is_slope;                   // of a noise, a surface or a curve, and not its value
    const struct Field *tuned;       // in an open program, the field of a noise that has inputs
} Step;

enum { PROGRAM_MAX_RESULTS = 24 }; // enough for four channels and all of their slopes

typedef struct Program {
    int results[PROGRAM_MAX_RESULTS]; // steps, such as the value alone or the parts of the gradient
    int result_count;
    int dimensions; // up to the last axis that it reads
    bool reads[AXIS_COUNT];
    bool has_callbacks;
    int count;
    Step steps[]; // the first is the constant 0
} Program;

// `inputs` holds the values of the step's inputs, or for a coordinate the point.
static inline double step_value(const Step *step, const double inputs[PRIMITIVE_MAX_ARITY],
                                const Caller *caller) {
    double u = inputs[0], v = inputs[1], t = inputs[2];
    // clang-format off
    switch (step->op) {
#define PRIMITIVE(id, name, arity, traits, value, slope, range) case id: return value;
#include "field/graph/primitives.def"
    }
    // clang-format on
    __builtin_unreachable();
}
