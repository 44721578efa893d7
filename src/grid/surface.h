// Values between a grid's samples.
#pragma once

#include "base/interval.h"
#include "grid/grid.h"
#include "grid/interpolation.h"

typedef struct {
    Interpolation interpolation;
    Grid *grid;     // beyond its rectangle it repeats if it tiles, and otherwise the edge's values go on
    Interval range; // set by surface_measure
} Surface;

void surface_measure(Surface *surface);

// At a point in the units of the grid's rectangle. NaN where a void has any weight.
double surface_at(const Surface *surface, const double point[2]);
double surface_slope_at(const Surface *surface, const double point[2], int axis);

Grid *surface_resample(const Surface *surface, int width, int height, Error *error);
