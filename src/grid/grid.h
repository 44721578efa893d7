// A grid: float samples in rows, and the rectangle that they cover.
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct {
    int width, height;
    float *values;  // row after row with no padding; row 0 is north; NaN marks a void
    double from[2]; // where sample (0, 0) lies
    double to[2];   // where sample (width - 1, height - 1) lies
} Grid;

// The values are left unset, and the rectangle is the unit square.
Grid *grid_new(int width, int height, Error *error);
void grid_free(Grid *grid);

static inline float *grid_row(const Grid *grid, int row) { return grid->values + (size_t)row * grid->width; }
