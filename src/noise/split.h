// From coordinates to places on an octave's lattice, in vector code. Private to src/noise.
#pragma once

#include "base/simd.h"
#include "noise/noise.h"

// Splits coordinates in the first octave's cells into places on octave k. `count` is a multiple of the lanes.
// False if some coordinate may not be finite; such a one is read as 0.
bool SIMD_NAME(split_coordinates)(const Noise *noise, double stretch, int k, int axis, const double *cells,
                                  int count, CellPlaces *places);
