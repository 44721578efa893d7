// The smaller levels of a texture.
#pragma once

#include "volume/volume.h"

// Halves each side, rounding down but not to 0; with `keeps_slices`, as for a cube map, only the first two. A
// sample is the mean of the box that it covers, without the voids. Colours are mixed as light, by their
// alpha.
Volume *mipmap_next(const Volume *volume, bool keeps_slices, Error *error);
