// A small dot covers its pixels in one of 16 x 16 ways, by where its centre lies within a pixel. Each way is
// rasterized once, as any circle is, and kept as a mask. Private to src/image/dots.
#pragma once

#include "image/canvas.h"

enum {
    DOT_PHASES = 16,     // places within a pixel, along each axis
    DOT_MOST_RADIUS = 6, // in real pixels
    DOT_SIDE = 16,       // of the square that holds such a dot
};

// Coverages, cropped to those that are not 0.
typedef struct {
    bool is_made;
    int8_t left, top; // from the pixel that holds the centre
    uint8_t width, height;
    uint8_t coverages[DOT_SIDE][DOT_SIDE];
} DotMask;

typedef struct DotMasks {
    double radius;
    Transform shape;                     // with no translation
    DotMask of[DOT_PHASES * DOT_PHASES]; // row by row
} DotMasks;

// Those for the canvas's transform. It keeps them, for a script that draws its dots in many calls.
DotMasks *dot_masks_for(Canvas *canvas, double radius, Error *error);
bool dot_mask_make(DotMasks *masks, int phase, Error *error);

bool draw_circle(Canvas *canvas, Point center, const Style *style, Error *error);
