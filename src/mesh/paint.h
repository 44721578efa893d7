// Colours a mesh's vertices from a colour field.
#pragma once

#include "field/evaluate/evaluator.h"
#include "mesh/mesh.h"

typedef struct {
    const Program *program;     // gives red, green, blue and alpha in sRGB
    const Evaluator *evaluator; // of that, for points
    const Caller *caller;
    double w;
} Painter;

// Fills in the colours, which the mesh must have room for. Alpha is ignored.
bool mesh_paint_by_field(Mesh *mesh, const Painter *painter, Error *error);

// The linear light of each 8-bit level of sRGB. The first call works it out, and must be on the script's
// thread.
const float *paint_linear_levels(void);
