// Paints dots through their masks, in vector code. Private to src/image/dots.
#pragma once

#include "image/dots/masks.h"

typedef struct {
    Color color;
    int16_t column, row; // of its mask's first pixel
    uint8_t phase, height;
} PlacedDot;

// In order, and as paint_mask would.
typedef void StampDots(Image *image, PixelBox clip, const DotMasks *masks, const PlacedDot *dots, int count,
                       Blend blend);
CPU_DECLARE(StampDots, stamp_dots);
