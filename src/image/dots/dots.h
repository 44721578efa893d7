// Draws a great many dots, such as particles.
#pragma once

#include "image/canvas.h"

typedef struct {
    size_t count;
    const float *xs, *ys; // a dot is left out if either is not finite
    // Each of these is NULL, or has one for each dot.
    const Color *colors;
    const float *opacities, *radii;
} Dots;

// In order, as circles of the style's radius. Small ones of one size with no stroke are placed to the nearest
// 16th of a pixel, which makes them many times faster.
bool canvas_dots(Canvas *canvas, const Dots *dots, const Style *style, Error *error);
