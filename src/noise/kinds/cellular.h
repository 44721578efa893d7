// Cellular noise: the nearest of the points that lie one to a cell. cellular.c works it out at a point, and
// cellular_kernel.c in vector code.
//
// A cell's point comes from the cell's random bits, so nothing is stored. Both forms try the sample's own
// cell and those that adjoin it, and then shells of cells further out for as long as one of those could hold
// a nearer point than was found. That is rare, but leaving it out would cut seams into the second distance.
// They go in the same order, with x changing fastest, and the first of two equally near points wins.
//
// The region that is nearest to a point a is convex: it is what the bisectors between a and all other points
// b leave. So the distance to its border is the least distance to one of those, which takes a second search.
// The bisector of b is at least (|b| - |a|) / 2 from the sample, which says when that search can stop.
//
// For the outputs that say where the point is, an octave gives the way along that axis from the sample to
// where the point would be with a jitter of 1. That place is a multiple of 2^-16, so source_noise can round
// to it, and every sample of a region gets the very same number.
#pragma once

#include "noise/kernels.h"

enum { CELLULAR_MAX_REACH = 5 }; // no second neighbour is further than 4.5 away, in any metric
#define CELLULAR_VALUE_MIX 0x9E3779B1U

// A point's place in its cell takes this many of the cell's bits for each axis, x highest.
static inline int cellular_bit_count(int dimensions) {
    return dimensions == 2 ? 16 : dimensions == 3 ? 10 : 8;
}

static inline bool cellular_needs_second(CellularOutput output) {
    return output == CELLULAR_F2 || output == CELLULAR_F2_LESS_F1;
}

OctaveAt cellular_at;
