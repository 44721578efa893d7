// Finds the faces of blocks that lie between solid and air. Private to src/mesh/solid.
#pragma once

#include "image/color.h"
#include "mesh/solid/job.h"

typedef struct {
    uint16_t block[3];
    uint16_t facing; // a Direction
    Color color;
} BlockFace;

// Leaves BlockFaces in the slab's piece. Those in one plane that face one way are in order of z, y and then
// x.
SolidTask faces_of_slab;
