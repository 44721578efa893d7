// A surface over many places at once, in vector code with the bits of surface_at and surface_slope_at.
#pragma once

#include "base/cpu.h"
#include "grid/surface.h"

enum { SURFACE_MAX_LINE = 256, SURFACE_GRAIN = 16 }; // every list holds a multiple of the grain

// Both give the slope along `slope_axis`, or the value if that is negative. The first takes `count` points.
typedef void SurfacePoints(const Surface *surface, int slope_axis, const double *xs, const double *ys,
                           int count, double *result);
// The second takes each of `width` xs with each of `height` ys, and writes rows that follow each other.
typedef void SurfaceRows(const Surface *surface, int slope_axis, const double *xs, int width,
                         const double *ys, int height, double *result);

CPU_DECLARE(SurfacePoints, surface_fill_points);
CPU_DECLARE(SurfaceRows, surface_fill_rows);
