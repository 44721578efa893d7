#include "field/field.h"

#include "base/clock.h"
#include "base/memory.h"
#include "grid/surface.h"

static int count_unvisited(Field *field, uint64_t visit) {
    if (!field || field->visit == visit) return 0;
    field->visit = visit;
    int count = 1;
    for (int i = 0; i < field->input_count; i++) count += count_unvisited(field->inputs[i].field, visit);
    return count;
}

static bool inherit(Field *field, Error *error) {
    for (int i = 0; i < field->input_count; i++) {
        const Field *input = field->inputs[i].field;
        if (!input) continue;
        field->most_nodes += input->most_nodes;
        if (input->no_gradient) field->no_gradient = input->no_gradient;
    }
    // The sum counts shared parts more than once, so only a walk can tell that it is really too many.
    if (field->most_nodes > FIELD_MAX_NODES) field->most_nodes = count_unvisited(field, clock_stamp());
    if (field->most_nodes > FIELD_MAX_NODES)
        return error_set(
            error, "a field graph may have at most 10,000 distinct nodes; sample a part of it, and go on "
                   "from grid:to_field()");
    if (field->op == OP_DERIVATIVE && field->no_gradient) return error_set(error, "%s", field->no_gradient);
    if (field->op == OP_DERIVATIVE)
        field->no_gradient =
            "a field made with :derivative has no gradient of its own; sample it and use grid:slope()";
    if (field->op == OP_CALLBACK)
        field->no_gradient =
            "a field made with nb.field.from has no exact gradient; sample it and use grid:slope()";
    return true;
}

Field *field_new(Op op, const Operand *inputs, int count, Error *error) {
    Field made = {.op = op, .input_count = count, .most_nodes = 1};
    for (int i = 0; i < count; i++) made.inputs[i] = inputs[i];
    Field *field = inherit(&made, error) ? memory_alloc(1, sizeof *field, error) : NULL;
    if (field) *field = made;
    return field;
}

void field_free(Field *field) {
    if (!field) return;
    if (field->op == OP_SURFACE && field->data) grid_free(((Surface *)field->data)->grid);
    memory_free(field->data);
    memory_free(field->program);
    memory_free(field->gradient_program);
    memory_free(field);
}
