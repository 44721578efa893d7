// An image: rows of pixels from the top left.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "image/color.h"

enum { DEEP_TOP = 65535 };

// A Color with 16 bits to a channel.
typedef struct {
    uint16_t r, g, b, a;
} DeepColor;

typedef struct {
    int width, height;
    Color *pixels;       // row after row with no padding
    uint64_t stamp;      // whoever changes the pixels renews it, so that a cache can tell
    double scale;        // real pixels to a logical pixel
    int data_channels;   // 3 or 4 if it holds that many packed grids, and 0 if it holds colours
    DeepColor *deep;     // the same pixels in 16 bits, or NULL. Drawing renews only `pixels`, so
    uint64_t deep_stamp; // they hold for as long as this equals `stamp`
} Image;

// A rectangle of whole pixels; `right` and `bottom` lie just outside it.
typedef struct {
    int left, top, right, bottom;
} PixelBox;

// The pixels are left unset.
Image *image_new(int width, int height, Error *error);
Image *image_new_of_bits(int width, int height, int bits, Error *error); // 8 or 16
// With its 16 bits, if it has them.
Image *image_copy(const Image *image, Error *error);
void image_free(Image *image);

static inline bool image_is_deep(const Image *image) {
    return image->deep && image->deep_stamp == image->stamp;
}

// For an image of 16 bits that is being made.
static inline void image_set_deep(Image *image, size_t index, DeepColor color) {
    image->deep[index] = color;
    image->pixels[index] =
        (Color){(color.r + 128) / 257, (color.g + 128) / 257, (color.b + 128) / 257, (color.a + 128) / 257};
}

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
Image *image_crop(const Image *image, PixelBox box, Error *error); // in 8 bits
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
