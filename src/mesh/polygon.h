// Cutting a polygon, which may be concave, into triangles.
#pragma once

#include "base/vec3.h"

enum { POLYGON_MOST_CORNERS = 4096 };

// Twice the area, along the normal, by Newell's method.
Vec3 polygon_area(const Vec3 *corners, int count);
// Writes count - 2 triangles of corner numbers, wound as the polygon is.
void polygon_triangulate(const Vec3 *corners, int count, int *triangles);
