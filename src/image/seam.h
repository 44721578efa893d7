// Whether a grid, an image or a volume tiles.
#pragma once

#include "grid/grid.h"
#include "image/image.h"
#include "volume/volume.h"

// The root mean square of the steps from the last column (axis 0) or row (axis 1) to the first, over that of
// the steps just inside them. About 1 if it tiles, and 0 if the last repeats the first.
double grid_seam(const Grid *grid, int axis);
double image_seam(const Image *image, int axis);
// The greatest of its channels'.
double volume_seam(const Volume *volume, int axis);
