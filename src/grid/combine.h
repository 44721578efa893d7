// What is known of a grid that is worked out sample by sample from others.
#pragma once

#include "grid/grid.h"

// The one whose rectangle such a grid takes: that whose units are best known, or else the first.
const Grid *combine_leader(const Grid *const *grids, int count);
// A grid for the result, with its values unset. It fails unless they are all of one size.
Grid *combine_new_result(const Grid *const *grids, int count, Error *error);
// Makes each result void whose source is.
void combine_keep_voids(float *results, const float *sources, size_t count);
