#include "formats/picture/picture_read.h"

#include <math.h>
#include <stdlib.h>

#include "formats/picture/jpeg.h"
#include "formats/picture/png_read.h"
#include "formats/picture/webp.h"
#include "formats/signature.h"

const char *const HEIGHT_ENCODING_NAMES[] = {"R", "G", "B", "A", "grey", "terrarium", "terrain-rgb", NULL};

bool picture_read(Picture *picture, Bytes bytes, Error *error) {
    Signature signature = signature_of(bytes);
    if (signature == SIGNATURE_PNG) return png_file_read(picture, bytes, error);
    if (signature == SIGNATURE_JPEG) return jpeg_file_read(picture, bytes, error);
    if (signature == SIGNATURE_WEBP) return webp_file_read(picture, bytes, error);
    return signature_refuse(bytes, "a PNG, JPEG or WebP file", error);
}

typedef struct {
    int r, g, b, a;
} Levels;

static int level_at(const Picture *picture, size_t pixel, int channel) {
    const uint8_t *samples = picture->samples;
    size_t at = pixel * picture->channels + channel;
    return picture->top == 255 ? samples[at] : samples[2 * at] << 8 | samples[2 * at + 1];
}

static inline Levels levels_at(const Picture *picture, size_t pixel) {
    int step = picture->channels >= 3;
    return (Levels){
        level_at(picture, pixel, 0), level_at(picture, pixel, step), level_at(picture, pixel, 2 * step),
        picture->channels % 2 == 0 ? level_at(picture, pixel, picture->channels - 1) : picture->top};
}

static Color color_of(Levels levels, int top) {
    if (top == 255) return (Color){levels.r, levels.g, levels.b, levels.a};
    return (Color){(levels.r + 128) / 257, (levels.g + 128) / 257, (levels.b + 128) / 257,
                   (levels.a + 128) / 257};
}

bool picture_is_grey(const Picture *picture) {
    int slack = (picture->lossy ? 4 : 1) * (picture->top / 255);
    for (size_t at = 0; picture->channels >= 3 && at < (size_t)picture->width * picture->height; at++) {
        Levels levels = levels_at(picture, at);
        if (levels.a > 0 && (abs(levels.r - levels.g) > slack || abs(levels.b - levels.g) > slack))
            return false;
    }
    return true;
}

// Pixel (x, y) of the upright picture is stored at first + x * across + y * down.
typedef struct {
    int width, height;
    ptrdiff_t first, across, down;
} Upright;

static Upright upright_of(const Picture *picture) {
    static const struct {
        bool from_right, from_bottom, transposed;
    } TURNS[9] = {[2] = {1, 0, 0}, [3] = {1, 1, 0}, [4] = {0, 1, 0}, [5] = {0, 0, 1},
                  [6] = {0, 1, 1}, [7] = {1, 1, 1}, [8] = {1, 0, 1}};
    int width = picture->width, height = picture->height;
    ptrdiff_t first = 0, column = 1, row = width;
    if (TURNS[picture->orientation].from_right) first += width - 1, column = -column;
    if (TURNS[picture->orientation].from_bottom) first += (height - 1) * row, row = -row;
    return TURNS[picture->orientation].transposed ? (Upright){height, width, first, row, column}
                                                  : (Upright){width, height, first, column, row};
}

static double height_of(Levels levels, int top, HeightEncoding encoding) {
    if (encoding <= HEIGHTS_ALPHA) return (int[]){levels.r, levels.g, levels.b, levels.a}[encoding];
    if (levels.a == 0) return NAN;
    if (encoding == HEIGHTS_GREY) return (2126.0 * levels.r + 7152.0 * levels.g + 722.0 * levels.b) / 10000;
    Color color = color_of(levels, top);
    double packed = color.r << 16 | color.g << 8 | color.b;
    return encoding == HEIGHTS_TERRARIUM ? packed / 256 - 32768 : packed / 10 - 10000;
}

static bool check_encoding(const Picture *picture, HeightEncoding encoding, Error *error) {
    const char *name = HEIGHT_ENCODING_NAMES[encoding];
    if (encoding == HEIGHTS_ALPHA && picture->channels % 2 != 0)
        return error_set(error, "it has no alpha channel");
    if (encoding > HEIGHTS_GREY && picture->channels < 3)
        return error_set(error, "it is grey, and the encoding \"%s\" is for colour", name);
    if (encoding > HEIGHTS_GREY && picture->lossy)
        return error_set(error,
                         "its compression is lossy, and in the encoding \"%s\" one level of red is %s m; "
                         "get the tile as a PNG or a lossless WebP",
                         name, encoding == HEIGHTS_TERRARIUM ? "256" : "6,554");
    return true;
}

Grid *picture_heights(const Picture *picture, HeightEncoding encoding, Error *error) {
    if (!check_encoding(picture, encoding, error)) return NULL;
    Upright upright = upright_of(picture);
    Grid *grid = grid_new(upright.width, upright.height, error);
    for (int y = 0; grid && y < upright.height; y++)
        for (int x = 0; x < upright.width; x++) {
            Levels levels = levels_at(picture, upright.first + x * upright.across + y * upright.down);
            grid_row(grid, y)[x] = (float)height_of(levels, picture->top, encoding);
        }
    return grid;
}

Image *picture_image(const Picture *picture, Error *error) {
    Upright upright = upright_of(picture);
    Image *image = image_new_of_bits(upright.width, upright.height, picture->top == 255 ? 8 : 16, error);
    for (int y = 0; image && y < upright.height; y++)
        for (int x = 0; x < upright.width; x++) {
            Levels levels = levels_at(picture, upright.first + x * upright.across + y * upright.down);
            if (image->deep)
                image_set_deep(image, (size_t)y * upright.width + x,
                               (DeepColor){levels.r, levels.g, levels.b, levels.a});
            else
                image_row(image, y)[x] = color_of(levels, picture->top);
        }
    return image;
}
