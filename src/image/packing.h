// Turns rows of channels, each from 0 to 1, into pixels. A pixel with a NaN in any channel is transparent.
#pragma once

#include "image/image.h"

void colors_from_channels(const float *const channels[4], int count, Color *colors);

typedef struct {
    float borders[256]; // the light at which each level of sRGB gives way to the next
} LightLevels;

LightLevels light_levels(void);
// Red, green and blue are linear light, and each gets the level that is nearest in sRGB, with no power to
// work out.
void colors_from_light(const float *const channels[4], int count, const LightLevels *levels, Color *colors);

// Sets `count` pixels from the one at index `first` on, at the image's own depth.
void image_set_channels(Image *image, size_t first, const float *const channels[4], int count);
