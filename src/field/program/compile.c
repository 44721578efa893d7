// Flattens a field's graph into a program. Moves and warps vanish: each part is simply read at other
// coordinates. The walk keeps a stack of its own, since a graph can be deeper than C's allows.
#include "field/program/compile.h"

#include "base/memory.h"
#include "field/program/differentiate.h"
#include "field/program/formulas.h"
#include "field/program/moves.h"
#include "field/program/sources.h"
#include "field/program/spelling.h"

// A field that is being read at a site.
typedef struct {
    const Field *field;
    Site site;
    Site moved;                       // where a move reads its first input
    int inputs[OPERATION_MAX_INPUTS]; // their steps
    int inputs_read;
} Reading;

static bool is_move(Operation op) {
    return OPERATIONS[op].role == ROLE_MOVE || OPERATIONS[op].role == ROLE_DERIVATIVE;
}

// A move's first input is read last, since the others say where.
static int next_input(const Reading *reading) {
    return (reading->inputs_read + is_move(reading->field->op)) % reading->field->input_count;
}

static Site site_of_first_input(Builder *b, const Reading *reading) {
    const int *in = reading->inputs, count = reading->field->input_count;
    Site site = reading->site;
    // clang-format off
    switch (reading->field->op) {
#define OPERATION(role, id, ...) case id: break;
#define MOVE(id, name, call, spelling, ...) case id: return spelling;
#define DERIVATIVE MOVE
#include "field/graph/operations.def"
    }
    // clang-format on
    return site;
}

// The step that gives the field's value, once all of its inputs have been read.
static int spell(Builder *b, const Reading *reading) {
    const Field *field = reading->field;
    const int *in = reading->inputs, count = field->input_count;
    Site site = reading->site, moved = reading->moved;
    // clang-format off
    switch (field->op) {
#define OPERATION(role, id, name, call, spelling, ...) case id: return spelling;
#define MOVE(id, ...) case id: break;
#define DERIVATIVE(id, ...) case id: return builder_differentiate(b, in[0], moved.axes[axis_of(b, in[1])]);
#include "field/graph/operations.def"
    }
    // clang-format on
    return in[0];
}

static void take_input(Reading *reading, int step) {
    reading->inputs[next_input(reading)] = step;
    reading->inputs_read++;
}

// `stack` has room for the field's depth.
static int read_graph(Builder *b, const Field *field, Site site, Reading *stack) {
    Reading *top = stack;
    *top = (Reading){field, site};
    while (!b->failed) {
        if (top->inputs_read == top->field->input_count) {
            int step = spell(b, top);
            builder_remember(b, top->field, top->site, step);
            if (top == stack) return step;
            take_input(--top, step);
            continue;
        }
        int input = next_input(top);
        Operand operand = top->field->inputs[input];
        Site where = input == 0 ? top->moved = site_of_first_input(b, top) : top->site;
        int known =
            operand.field ? builder_recall(b, operand.field, where) : builder_constant(b, operand.number);
        if (operand.field && known < 0)
            *++top = (Reading){operand.field, where};
        else
            take_input(top, known);
    }
    return STEP_ZERO;
}

static Program *compile(const ProgramOutput *outputs, int count, bool is_open, Error *error) {
    int depth = 1;
    for (const ProgramOutput *output = outputs; output < outputs + count; output++) {
        if (output->field->depth > depth) depth = output->field->depth;
        if (!output->is_slope || !output->field->no_gradient) continue;
        error_set(error, "%s", output->field->no_gradient);
        return NULL;
    }
    Reading *stack = memory_alloc(depth, sizeof *stack, error);
    if (!stack) return NULL;
    Builder builder = builder_start(error);
    builder.is_open = is_open;
    Site site = {.stretch = 1};
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        site.axes[axis] = builder_add(&builder, (Step){PRIM_COORDINATE, .axis = axis});
    int results[PROGRAM_MAX_RESULTS];
    for (int i = 0; i < count; i++) {
        int value = builder_recall(&builder, outputs[i].field, site);
        if (value < 0) value = read_graph(&builder, outputs[i].field, site, stack);
        results[i] =
            outputs[i].is_slope ? builder_differentiate(&builder, value, site.axes[outputs[i].axis]) : value;
    }
    memory_free(stack);
    return builder_finish(&builder, results, count);
}

Program *program_compile(const ProgramOutput *outputs, int count, Error *error) {
    return compile(outputs, count, false, error);
}

Program *program_compile_open(const ProgramOutput *outputs, int count, Error *error) {
    return compile(outputs, count, true, error);
}

const Program *field_program(Field *field, Error *error) {
    if (!field->program) field->program = program_compile(&(ProgramOutput){field}, 1, error);
    return field->program;
}

const Program *field_gradient_program(Field *field, Error *error) {
    if (field->gradient_program) return field->gradient_program;
    ProgramOutput slopes[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) slopes[axis] = (ProgramOutput){field, true, axis};
    return field->gradient_program = program_compile(slopes, AXIS_COUNT, error);
}
