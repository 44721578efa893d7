// Proven bounds on a surface within a rectangle.
#pragma once

#include "grid/surface.h"

typedef struct {
    Interval values, slopes[2];
    bool has_voids;
} SurfaceBounds;

// The rectangle is in the units of the grid's own, and may be unbounded. It reads every sample under it.
SurfaceBounds surface_in_box(const Surface *surface, const Interval box[2]);
