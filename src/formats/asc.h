// Reading ESRI ASCII grids.
#pragma once

#include "files/read.h"
#include "grid/grid.h"

// The rectangle runs between the centres of the corner cells, in the file's own coordinates, so its y falls
// from row to row.
Grid *asc_read(Bytes bytes, Error *error);
