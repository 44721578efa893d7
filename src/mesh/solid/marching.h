// Marches through the cells of one slab of a smooth solid. Private to src/mesh/solid.
#pragma once

#include "mesh/solid/job.h"

// Leaves DraftVertices and triangles in the slab's piece.
SolidTask march_slab;
