// Turns rows of channels, each from 0 to 1, into pixels. A pixel with a NaN in any channel is transparent.
#pragma once

#include "image/image.h"

void colors_from_channels(const float *const channels[4], int count, Color *colors);

// Sets `count` pixels from the one at index `first` on, at the image's own depth.
void image_set_channels(Image *image, size_t first, const float *const channels[4], int count);
