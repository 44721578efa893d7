// Runs a program at one point, in doubles.
#include "field/curve.h"
#include "field/program.h"
#include "grid/surface.h"

double step_value(const Step *step, const double inputs[3], const Caller *caller) {
    switch (step->op) {
    case OP_CONSTANT: return step->number;
    case OP_NOISE:
        return step->slope ? noise_slope_at(step->data, step->number, inputs, step->slope - 1)
                           : noise_at(step->data, step->number, inputs[0], inputs[1], inputs[2]);
    case OP_SURFACE:
        return step->slope ? surface_slope_at(step->data, inputs, step->slope - 1)
                           : surface_at(step->data, inputs);
    case OP_CALLBACK: return caller->call(caller->context, step->data, inputs);
    case OP_CURVE:
        return step->slope ? curve_slope_at(step->data, inputs[0]) : curve_at(step->data, inputs[0]);
    default: return op_apply(step->op, inputs[0], inputs[1], inputs[2]);
    }
}

void program_run(const Program *program, const double point[3], const Caller *caller, double *values) {
    values[0] = 0;
    for (int i = 1; i < program->count; i++) {
        const Step *step = &program->steps[i];
        double inputs[3] = {values[step->inputs[0]], values[step->inputs[1]], values[step->inputs[2]]};
        values[i] =
            step->op >= OP_X && step->op <= OP_Z ? point[step->op - OP_X] : step_value(step, inputs, caller);
    }
}
