// A grid's two-dimensional power spectrum.
#pragma once

#include "grid/grid.h"

// The mean is taken off first, and voids count as the mean. The powers add up to the variance, which the
// taper weights towards the middle. Frequency 0 is at (width / 2, height / 2), and the rectangle is in cycles
// per unit.
Grid *grid_spectrum(const Grid *grid, bool taper, Error *error);
