// Heights and pictures in OpenEXR files, with a note in the text attribute "noisebox".
#pragma once

#include "files/read.h"
#include "grid/grid.h"

// Gives a block of strings, one after another, for the caller to pass to memory_free: the note, which may be
// empty, and then for each of `count` channels its part's name and its own. Deep parts are left out.
char *exr_list(Bytes bytes, int *count, Error *error);
// Reads the channel at that place in the list, from 0: its data window, at full size, north first.
Grid *exr_read(Bytes bytes, int channel, Error *error);
// Takes the red, green, blue and alpha, all of one size. The alpha may be NULL.
bool exr_save(const Grid *const channels[4], const char *note, const char *path, Error *error);
