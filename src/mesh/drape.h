// Lays lines on a heightfield, so that they follow its triangles exactly.
#pragma once

#include "mesh/heightfield.h"

typedef void DrapeSink(void *context, Vec3 point);

// Points are in the coordinates of the grid's rectangle. What lies outside it or over a void is left out.
// Neither function holds a resource, so the sink may jump out of it.
void drape_point(const Heightfield *field, const double point[2], DrapeSink *sink, void *context);
// Gives the sink both ends of each straight piece.
void drape_segment(const Heightfield *field, const double from[2], const double to[2], DrapeSink *sink,
                   void *context);
