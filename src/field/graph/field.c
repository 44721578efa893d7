#include "field/graph/field.h"

#include "base/memory.h"
#include "grid/surface.h"

// Threads the distinct fields on a ring, which is both the queue of those still to look at and the mark of
// those that have been seen.
static int count_nodes(Field *root) {
    Field *last = root->next_counted = root, *field = root;
    do {
        for (int i = 0; i < field->input_count; i++) {
            Field *input = field->inputs[i].field;
            if (!input || input->next_counted) continue;
            input->next_counted = root;
            last = last->next_counted = input;
        }
        field = field->next_counted;
    } while (field != root);
    int count = 0;
    for (; field->next_counted; count++) {
        Field *next = field->next_counted;
        field->next_counted = NULL;
        field = next;
    }
    return count;
}

static bool inherit(Field *field, Error *error) {
    for (int i = 0; i < field->input_count; i++) {
        const Field *input = field->inputs[i].field;
        if (!input) continue;
        field->most_nodes += input->most_nodes;
        if (input->depth >= field->depth) field->depth = input->depth + 1;
        field->varies |= input->varies;
        if (!field->input) field->input = input->input;
        if (input->no_gradient) field->no_gradient = input->no_gradient;
    }
    // The sum counts shared parts more than once, so only a walk can tell that it is really too many.
    if (field->most_nodes > FIELD_MAX_NODES) field->most_nodes = count_nodes(field);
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

Field *field_new(Operation op, const Operand *inputs, int count, Error *error) {
    Field made = {.op = op, .input_count = count, .most_nodes = 1, .depth = 1};
    made.varies = OPERATIONS[op].role == ROLE_SOURCE && op != OP_CONSTANT && op != OP_INPUT && op != OP_SEED;
    for (int i = 0; i < count; i++) made.inputs[i] = inputs[i];
    Field *field = inherit(&made, error) ? memory_alloc(1, sizeof *field, error) : NULL;
    if (field) *field = made;
    if (field && op == OP_INPUT) field->input = field;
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
