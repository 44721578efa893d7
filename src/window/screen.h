// The pictures that the script's thread hands over, and putting them on the window.
#pragma once

#include <SDL.h>

#include "image/image.h"

// Copies a finished picture. A `good` one is also kept until the next good one, through any restart.
bool screen_store(const Image *picture, bool good, Error *error);
// A copy of the last good picture for the caller to free, or NULL in `*copy` if there has been none.
bool screen_copy_good(Image **copy, Error *error);
void screen_release(void);

// On the main thread. With `seconds_busy` above 0, a notice of progress goes over the picture.
void screen_paint(SDL_Window *window, double scale, double seconds_busy);
