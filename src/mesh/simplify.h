// Terrain with fewer triangles.
#pragma once

#include "mesh/skirt.h"

// Keeps some of the surface's vertices as they are in `full`, and builds the skirt again under those alone,
// so there are no cracks.
Mesh *terrain_simplify(const Terrain *terrain, const Mesh *full, Skirt skirt, Error *error);
