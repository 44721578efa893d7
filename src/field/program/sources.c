#include "field/program/sources.h"

#include "field/program/moves.h"
#include "field/program/spelling.h"

int source_distance(Builder *b, const int *point, int dimensions, Site site) {
    int sum = STEP_ZERO;
    for (int axis = 0; axis < dimensions; axis++)
        sum = add(b, sum, square(b, subtract(b, site.axes[axis], point[axis])));
    return builder_unary(b, PRIM_SQRT, sum);
}

// The other coordinates are left out, so that the steps which give them are not needed.
static int read_axes(Builder *b, Step step, int dimensions, Site site) {
    for (int axis = 0; axis < dimensions; axis++) step.inputs[axis] = site.axes[axis];
    return builder_add(b, step);
}

// Where cellular noise's nearest point lies along one axis, given the way that the noise says leads to it;
// see noise/kinds/cellular.h. What is rounded is the place within the cell, so nothing is lost far from the
// origin.
static int nearest_point(Builder *b, int way, int coordinate, int frequency, int jitter) {
    int cells = multiply(b, coordinate, frequency);
    int cell = builder_unary(b, PRIM_FLOOR, cells), rough = add(b, subtract(b, cells, cell), way);
    int counts = builder_with_number(b, PRIM_ADD, builder_with_number(b, PRIM_MULTIPLY, rough, 0x1p16), 0.5);
    int place = builder_with_number(b, PRIM_MULTIPLY, builder_unary(b, PRIM_FLOOR, counts), 0x1p-16);
    if (number_of(b, jitter) != 1) {
        int steps = builder_unary(b, PRIM_FLOOR, place);
        cell = add(b, cell, steps);
        int drawn_in = multiply(b, subtract(b, place, steps), jitter);
        place = add(b, drawn_in, builder_with_number(b, PRIM_DIVIDE, from_one(b, jitter), 2));
    }
    return divide(b, add(b, cell, place), frequency);
}

int source_input(Builder *b, Primitive op, const void *data) {
    Step step = {op, .data = data};
    if (b->is_open) return builder_add(b, step);
    return builder_constant(b, step_value(&step, (double[PRIMITIVE_MAX_ARITY]){0}, NULL));
}

int source_noise(Builder *b, const Field *field, const int tuned[TUNED_COUNT], Site site) {
    const NoiseSettings *settings = &((const Noise *)field->data)->settings;
    b->failed = b->failed || !noise_can_wrap(settings, site.stretch, b->error);
    Step step = {PRIM_NOISE, .number = site.stretch, .data = field->data};
    step.tuned = b->is_open && field->input_count ? field : NULL;
    bool is_in_cells = step.tuned && field->inputs[TUNED_FREQUENCY].field;
    Site read = is_in_cells ? move_all(b, PRIM_MULTIPLY, tuned[TUNED_FREQUENCY], site) : site;
    int value = read_axes(b, step, settings->dimensions, read);
    if (!cellular_is_place(settings->output)) return value;
    int frequency = step.tuned ? tuned[TUNED_FREQUENCY] : builder_constant(b, settings->frequency);
    int jitter = step.tuned ? tuned[TUNED_JITTER] : builder_constant(b, settings->jitter);
    return nearest_point(b, value, site.axes[cellular_place_axis(settings->output)], frequency, jitter);
}

int source_surface(Builder *b, const Surface *surface, Site site) {
    return read_axes(b, (Step){PRIM_SURFACE, .data = surface}, PRIMITIVES[PRIM_SURFACE].arity, site);
}

int source_volume(Builder *b, const Volume *volume, Site site) {
    return read_axes(b, (Step){PRIM_VOLUME, .data = volume}, PRIMITIVES[PRIM_VOLUME].arity, site);
}

int source_callback(Builder *b, const Callback *callback, Site site) {
    return read_axes(b, (Step){PRIM_CALLBACK, .data = callback}, callback->dimensions, site);
}
