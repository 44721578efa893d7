// The operations that are not primitive, spelt out in those that are. Private to src/field.
#pragma once

#include "field/builder.h"

// `inputs` are the steps that give the field's `count` inputs.
int formula_value(Builder *builder, Op op, const int *inputs, int count, Site site);

// Where an operation from OP_SCALE to OP_OCTAVE reads its first input, which is left out of `inputs`.
Site formula_site(Builder *builder, Op op, const int *inputs, int count, Site site);
