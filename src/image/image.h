// An image: rows of pixels from the top left.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "image/color.h"

typedef struct {
    int width, height;
    Color *pixels;  // row after row with no padding
    uint64_t stamp; // whoever changes the pixels renews it, so that a cache can tell
} Image;

// A rectangle of whole pixels; `right` and `bottom` lie just outside it.
typedef struct {
    int left, top, right, bottom;
} PixelBox;

// The pixels are left unset.
Image *image_new(int width, int height, Error *error);
void image_free(Image *image);

static inline Color *image_row(const Image *image, int row) {
    return image->pixels + (size_t)row * image->width;
}
