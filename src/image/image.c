#include "image/image.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/stamp.h"

Image *image_new(int width, int height, Error *error) {
    if (width < 1 || height < 1 || width > LIMIT_SIDE || height > LIMIT_SIDE) {
        error_set(error, "an image's sides must be 1 to %d, not %d x %d", LIMIT_SIDE, width, height);
        return NULL;
    }
    Color *pixels = memory_alloc((size_t)width * height, sizeof(Color), error);
    Image *image = pixels ? memory_alloc(1, sizeof *image, error) : NULL;
    if (!image) {
        memory_free(pixels);
        return NULL;
    }
    *image = (Image){.width = width, .height = height, .pixels = pixels, .stamp = stamp_new(), .scale = 1};
    return image;
}

Image *image_new_of_bits(int width, int height, int bits, Error *error) {
    Image *image = image_new(width, height, error);
    if (!image || bits == 8) return image;
    image->deep = memory_alloc((size_t)width * height, sizeof(DeepColor), error);
    image->deep_stamp = image->stamp;
    if (image->deep) return image;
    image_free(image);
    return NULL;
}

Image *image_copy(const Image *image, Error *error) {
    Image *copy = image_new_of_bits(image->width, image->height, image_is_deep(image) ? 16 : 8, error);
    if (!copy) return NULL;
    size_t count = (size_t)image->width * image->height;
    copy->scale = image->scale;
    copy->data_channels = image->data_channels;
    memcpy(copy->pixels, image->pixels, count * sizeof(Color));
    if (copy->deep) memcpy(copy->deep, image->deep, count * sizeof(DeepColor));
    return copy;
}

void image_free(Image *image) {
    if (!image) return;
    memory_free(image->pixels);
    memory_free(image->deep);
    memory_free(image);
}

static int lesser(int a, int b) { return a < b ? a : b; }
static int greater(int a, int b) { return a > b ? a : b; }

PixelBox box_intersect(PixelBox a, PixelBox b) {
    int left = greater(a.left, b.left), top = greater(a.top, b.top);
    return (PixelBox){left, top, greater(left, lesser(a.right, b.right)),
                      greater(top, lesser(a.bottom, b.bottom))};
}

void image_fill(Image *image, PixelBox box, Color color) {
    if (box_is_empty(box)) return;
    Color *first = image_row(image, box.top) + box.left;
    for (int column = 0; column < box_width(box); column++) first[column] = color;
    for (int row = box.top + 1; row < box.bottom; row++)
        memcpy(image_row(image, row) + box.left, first, box_width(box) * sizeof(Color));
    image->stamp = stamp_new();
}

Image *image_crop(const Image *image, PixelBox box, Error *error) {
    Image *part = image_new(box_width(box), box_height(box), error);
    if (!part) return NULL;
    part->scale = image->scale;
    for (int row = 0; row < part->height; row++)
        memcpy(image_row(part, row), image_row(image, box.top + row) + box.left, part->width * sizeof(Color));
    return part;
}

static Color mean_of(const Image *image, PixelBox box) {
    uint64_t r = 0, g = 0, b = 0, a = 0, count = (uint64_t)box_width(box) * box_height(box);
    for (int row = box.top; row < box.bottom; row++) {
        for (int column = box.left; column < box.right; column++) {
            Color pixel = image_row(image, row)[column];
            r += pixel.r * pixel.a;
            g += pixel.g * pixel.a;
            b += pixel.b * pixel.a;
            a += pixel.a;
        }
    }
    if (a == 0) return (Color){0};
    return (Color){(r + a / 2) / a, (g + a / 2) / a, (b + a / 2) / a, (a + count / 2) / count};
}

Image *image_shrink(const Image *image, int block_width, int block_height, Error *error) {
    Image *small = image_new((image->width + block_width - 1) / block_width,
                             (image->height + block_height - 1) / block_height, error);
    for (int row = 0; small && row < small->height; row++) {
        for (int column = 0; column < small->width; column++) {
            PixelBox block = {column * block_width, row * block_height, (column + 1) * block_width,
                              (row + 1) * block_height};
            image_row(small, row)[column] = mean_of(image, box_intersect(block, image_box(image)));
        }
    }
    return small;
}

static uint64_t absorb(uint64_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

uint64_t image_checksum(const Image *image) {
    uint64_t hash = absorb(absorb(0, image->width), image->height);
    for (size_t at = 0; at < (size_t)image->width * image->height; at++) {
        Color pixel = image->pixels[at];
        hash = absorb(hash, pixel.r | pixel.g << 8 | pixel.b << 16 | (uint32_t)pixel.a << 24);
    }
    return hash;
}

Image *image_difference(const Image *a, const Image *b, int tolerance, ImageDifference *difference,
                        Error *error) {
    if (a->width != b->width || a->height != b->height) {
        error_set(error, "the images differ in size: %d x %d and %d x %d", a->width, a->height, b->width,
                  b->height);
        return NULL;
    }
    Image *picture = image_new(a->width, a->height, error);
    *difference = (ImageDifference){0};
    for (size_t at = 0; picture && at < (size_t)a->width * a->height; at++) {
        Color p = a->pixels[at], q = b->pixels[at];
        int gap = greater(greater(abs(p.r - q.r), abs(p.g - q.g)), greater(abs(p.b - q.b), abs(p.a - q.a)));
        uint8_t dim = (p.r + 2 * p.g + p.b) / 12;
        picture->pixels[at] = gap > tolerance ? (Color){255, gap, 0, 255} : (Color){dim, dim, dim, 255};
        difference->largest = greater(difference->largest, gap);
        difference->count += gap > tolerance;
    }
    return picture;
}
