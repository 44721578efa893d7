// Proven bounds on a program's values.
#pragma once

#include "field/program/program.h"

// Bounds on the first result wherever it is a number. `rounding` widens them to hold in grids too.
bool program_range(const Program *program, bool rounding, Interval *range, Error *error);

// The same for one step, from the bounds on its inputs.
Interval step_range(const Step *step, Interval u, Interval v, Interval t, bool rounding);
// Widens bounds to hold their values after those are rounded to floats.
Interval range_with_floats(Interval range);
