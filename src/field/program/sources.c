#include "field/program/sources.h"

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
static int nearest_point(Builder *b, const NoiseSettings *settings, int way, Site site) {
    int cells = builder_with_number(b, PRIM_MULTIPLY, site.axes[cellular_place_axis(settings->output)],
                                    settings->frequency);
    int cell = builder_unary(b, PRIM_FLOOR, cells), rough = add(b, subtract(b, cells, cell), way);
    int counts = builder_with_number(b, PRIM_ADD, builder_with_number(b, PRIM_MULTIPLY, rough, 0x1p16), 0.5);
    int place = builder_with_number(b, PRIM_MULTIPLY, builder_unary(b, PRIM_FLOOR, counts), 0x1p-16);
    if (settings->jitter != 1) {
        int steps = builder_unary(b, PRIM_FLOOR, place);
        cell = add(b, cell, steps);
        int drawn_in = builder_with_number(b, PRIM_MULTIPLY, subtract(b, place, steps), settings->jitter);
        place = builder_with_number(b, PRIM_ADD, drawn_in, (1 - settings->jitter) / 2);
    }
    return builder_with_number(b, PRIM_DIVIDE, add(b, cell, place), settings->frequency);
}

int source_noise(Builder *b, const Noise *noise, Site site) {
    b->failed = b->failed || !noise_can_wrap(&noise->settings, site.stretch, b->error);
    const NoiseSettings *settings = &noise->settings;
    int value =
        read_axes(b, (Step){PRIM_NOISE, .number = site.stretch, .data = noise}, settings->dimensions, site);
    return cellular_is_place(settings->output) ? nearest_point(b, settings, value, site) : value;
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
