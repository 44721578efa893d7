// Parts solids that touch only along an edge or at a point, as blocks do.
//
// An STL has nothing but positions, so a slicer cannot tell which of four triangles on one edge belong
// together.
#pragma once

#include "mesh/closure.h"

// Draws each side of such a contact back by at most a 256th of the shortest edge. Solids that overlap or
// share a face are left as they are. `positions` owns the welded mesh's, and it and the indices may be
// replaced.
bool welded_part(Welded *welded, Vec3 **positions, Error *error);
