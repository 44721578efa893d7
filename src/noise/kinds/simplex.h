// Simplex noise: each corner of a simplex adds a ramp that dies away round it. simplex.c works it out at a
// point, and simplex_kernel.c in vector code.
//
// The places are on the slanted lattice, where the order of a sample's fractions says which simplex it is in.
// In any number of dimensions a corner is sqrt(1/2) from the opposite face, and that is just where its ramp
// has died away, so there are no seams.
#pragma once

#include "noise/kernels.h"
#include "noise/slant.h"

OctaveAt simplex_at;
