// Finds the nearest end of the strokes that have not been taken yet.
#pragma once

#include "image/line_art/strokes.h"

typedef struct Ends Ends;

// Free it with memory_free.
Ends *ends_new(const Route *route, Error *error);

// False if it was taken already.
bool ends_take_stroke(Ends *ends, int stroke);
// Gives the nearest end within a distance, and takes its stroke; or gives -1.
int ends_take_nearest(Ends *ends, Spot from, double within);
