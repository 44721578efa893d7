// Arithmetic on grids, by the same rules as on fields.
#pragma once

#include "field/operation.h"
#include "grid/grid.h"

typedef struct {
    const Grid *grid; // or NULL, for the number
    double number;
} GridOperand;

// Applies a primitive of one or two inputs. At least one must be a grid; the result covers the first one's
// extent.
Grid *grid_combine(Op op, GridOperand a, GridOperand b, Error *error);
