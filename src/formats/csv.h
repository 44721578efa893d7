// A grid as CSV: one line of numbers for each row, and no header.
#pragma once

#include "files/read.h"
#include "grid/grid.h"

// Cells may be parted by commas, semicolons, tabs or spaces. An empty one is a void.
Grid *csv_read(Bytes bytes, Error *error);
// With the digits that give each float back.
bool csv_save(const Grid *grid, const char *path, Error *error);
