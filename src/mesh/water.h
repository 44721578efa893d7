// A level sheet across a heightfield, and the cut sides between it and the ground below.
#pragma once

#include "mesh/heightfield.h"

typedef struct {
    Heightfield field;
    float level; // a value of the grid
    bool sides;
} Water;

Mesh *water_build(const Water *water, Error *error);
