// The operations whose values come from the place at which they are read. Private to src/field/program.
#pragma once

#include "field/program/builder.h"

// `point` holds a step for each of the dimensions.
int source_distance(Builder *b, const int *point, int dimensions, Site site);
int source_noise(Builder *b, const Noise *noise, Site site);
int source_surface(Builder *b, const Surface *surface, Site site);
int source_volume(Builder *b, const Volume *volume, Site site);
int source_callback(Builder *b, const Callback *callback, Site site);
