// Flattens a field's graph into a program. Moves and warps vanish: each part is simply read at other
// coordinates.
#include "field/field.h"
#include "field/formulas.h"

static int read_field(Builder *builder, const Field *field, Site site);

static int read_operand(Builder *builder, Operand operand, Site site) {
    return operand.field ? read_field(builder, operand.field, site)
                         : builder_constant(builder, operand.number);
}

static int read_source(Builder *builder, const Field *field, Site site) {
    Step step = {field->op, {site.axes[0], site.axes[1]}, .data = field->data};
    int dimensions = field->op == OP_CALLBACK ? ((const Callback *)field->data)->dimensions : 2;
    if (field->op == OP_NOISE) {
        const NoiseSettings *settings = &((const Noise *)field->data)->settings;
        dimensions = settings->dimensions;
        step.number = site.stretch;
        builder->failed = builder->failed || !noise_can_wrap(settings, site.stretch, builder->error);
    }
    if (dimensions == 3) step.inputs[2] = site.axes[2];
    return builder_add(builder, step);
}

// The copy tells this coordinate apart from others that the same step gives.
static int read_derivative(Builder *builder, const Field *field, int axis, Site site) {
    site.axes[axis] = builder_add(builder, (Step){OP_COPY, {site.axes[axis]}, .slope = axis + 1});
    return builder_differentiate(builder, read_field(builder, field, site), site.axes[axis]);
}

static int read_anew(Builder *builder, const Field *field, Site site) {
    Op op = field->op;
    const Field *subject = field->inputs[0].field;
    if (op == OP_CONSTANT) return builder_constant(builder, field->inputs[0].number);
    if (op <= OP_Z) return site.axes[op - OP_X];
    if (op <= OP_CALLBACK) return read_source(builder, field, site);
    if (op == OP_DERIVATIVE) return read_derivative(builder, subject, (int)field->inputs[1].number, site);

    bool moves = op >= OP_SCALE;
    int inputs[FIELD_MAX_INPUTS] = {0}, count = field->input_count;
    for (int i = moves; i < count; i++) inputs[i] = read_operand(builder, field->inputs[i], site);
    if (moves) return read_field(builder, subject, formula_site(builder, op, inputs + 1, count - 1, site));
    if (op == OP_CURVE) return builder_add(builder, (Step){op, {inputs[0]}, .data = field->data});
    return formula_value(builder, op, inputs, count, site);
}

static int read_field(Builder *builder, const Field *field, Site site) {
    int step = builder_recall(builder, field, site);
    if (step >= 0) return step;
    step = read_anew(builder, field, site);
    builder_remember(builder, field, site, step);
    return step;
}

static Program *compile(const Field *field, bool gradient, Error *error) {
    Builder builder = builder_start(error);
    Site site = {.stretch = 1};
    for (int axis = 0; axis < 3; axis++) site.axes[axis] = builder_add(&builder, (Step){OP_X + axis});
    int value = read_field(&builder, field, site), results[3] = {value};
    for (int axis = 0; gradient && axis < 3; axis++)
        results[axis] = builder_differentiate(&builder, value, site.axes[axis]);
    return builder_finish(&builder, results);
}

const Program *field_program(Field *field, Error *error) {
    if (!field->program) field->program = compile(field, false, error);
    return field->program;
}

const Program *field_gradient_program(Field *field, Error *error) {
    if (field->no_gradient)
        error_set(error, "%s", field->no_gradient);
    else if (!field->gradient_program)
        field->gradient_program = compile(field, true, error);
    return field->gradient_program;
}
