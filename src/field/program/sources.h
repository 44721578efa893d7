// The operations whose values come from the place at which they are read. Private to src/field/program.
#pragma once

#include "field/graph/field.h"
#include "field/program/builder.h"

// `point` holds a step for each of the dimensions.
int source_distance(Builder *b, const int *point, int dimensions, Site site);
int source_input(Builder *b, Primitive op, const void *data);
// `tuned` holds a step for each of the field's inputs, if it has any.
int source_noise(Builder *b, const Field *field, const int tuned[TUNED_COUNT], Site site);
int source_surface(Builder *b, const Surface *surface, Site site);
int source_volume(Builder *b, const Volume *volume, Site site);
int source_callback(Builder *b, const Callback *callback, Site site);
