// Heights as OpenEXR floats, with a note in the text attribute "noisebox".
#pragma once

#include "files/read.h"
#include "grid/grid.h"

enum { EXR_NOTE_SIZE = 1024 };

// Takes the red channel, or else the only or first one that is not alpha. The note is empty if there is none.
Grid *exr_read(Bytes bytes, char note[EXR_NOTE_SIZE], Error *error);
// Writes red, green and blue alike, since some readers refuse a grey file.
bool exr_save(const Grid *grid, const char *note, const char *path, Error *error);
