// Puts a finished picture on the window.
#pragma once

#include <SDL.h>

#include "image/image.h"

void screen_paint(SDL_Window *window, const Image *picture, PixelBox changed);
