// The notice that goes over the picture while a frame is late.
#pragma once

#include "window/window.h"

// Draws the present progress into a new image for the caller to free. NULL if memory is short.
Image *notice_draw(double scale, double seconds_busy, Stopper stopper);
