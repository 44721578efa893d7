// The pictures that the script's thread hands over, and putting them on the window.
#pragma once

#include <SDL.h>

#include "image/image.h"

// Copies a finished picture, to be shown.
bool screen_store(const Image *picture, Error *error);
// Copies a picture that is kept through any restart, for showing under an error.
bool screen_store_good(const Image *picture, Error *error);
// A copy of the last good picture for the caller to free, or NULL in `*copy` if there has been none.
bool screen_copy_good(Image **copy, Error *error);
void screen_release(void);

// On the main thread. A notice, unless it is NULL, goes over the picture.
void screen_paint(SDL_Window *window, const Image *notice);
