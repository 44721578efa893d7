#include "image/image.h"

#include "base/clock.h"
#include "base/limits.h"
#include "base/memory.h"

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
    *image = (Image){.width = width, .height = height, .pixels = pixels, .stamp = clock_stamp()};
    return image;
}

void image_free(Image *image) {
    if (image) memory_free(image->pixels);
    memory_free(image);
}
