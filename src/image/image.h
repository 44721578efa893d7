// An image: rows of pixels from the top left.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "image/color.h"

typedef struct {
    int width, height;
    Color *pixels;  // row after row with no padding
    uint64_t stamp; // whoever changes the pixels renews it, so that a cache can tell
    double scale;   // real pixels to a logical pixel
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

static inline PixelBox image_box(const Image *image) { return (PixelBox){0, 0, image->width, image->height}; }
static inline int box_width(PixelBox box) { return box.right - box.left; }
static inline int box_height(PixelBox box) { return box.bottom - box.top; }
static inline bool box_is_empty(PixelBox box) { return box.right <= box.left || box.bottom <= box.top; }

// What two boxes share. Its sides are never negative.
PixelBox box_intersect(PixelBox a, PixelBox b);

// Each `box` below lies inside its image.
void image_fill(Image *image, PixelBox box, Color color);
Image *image_crop(const Image *image, PixelBox box, Error *error);
// Each pixel of the result is the mean of a block of the source, weighted by alpha.
Image *image_shrink(const Image *image, int block_width, int block_height, Error *error);
uint64_t image_checksum(const Image *image);

typedef struct {
    int largest;  // in any channel
    size_t count; // of the pixels that differ by more than the tolerance
} ImageDifference;

// Returns a picture of where two images of one size differ.
Image *image_difference(const Image *a, const Image *b, int tolerance, ImageDifference *difference,
                        Error *error);
