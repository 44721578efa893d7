#include "formats/png_read.h"

#include <math.h>
#include <png.h>
#include <string.h>

#include "base/cancel.h"
#include "base/limits.h"
#include "base/memory.h"

const char *const HEIGHT_ENCODING_NAMES[] = {"grey", "terrarium", "terrain-rgb", NULL};

enum { BEST_DEFLATE = 1032, MOST_CHUNKS = 1000, LONGEST_CHUNK = 1 << 20 };

static void on_error(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), "it is damaged or cut short (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }

static void on_read(png_structp png, png_bytep data, size_t size) {
    Bytes *left = png_get_io_ptr(png);
    if (size > left->size) png_error(png, "the file ends too soon");
    memcpy(data, left->data, size);
    *left = (Bytes){left->data + size, left->size - size};
}

static bool copy_texts(png_structp png, png_infop info, PngFile *file, Error *error) {
    png_textp texts;
    int count = png_get_text(png, info, &texts, NULL);
    size_t size = 1;
    for (int i = 0; i < count; i++) size += strlen(texts[i].key) + strlen(texts[i].text) + 2;
    char *at = file->texts = memory_zeroed(size, 1, error);
    for (int i = 0; at && i < count; i++) at = stpcpy(stpcpy(at, texts[i].key) + 1, texts[i].text) + 1;
    return at != NULL;
}

static bool decode(png_structp png, png_infop info, PngFile *file, size_t file_size, Error *error) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_chunk_cache_max(png, MOST_CHUNKS);
    png_set_chunk_malloc_max(png, LONGEST_CHUNK);
    png_read_info(png, info);
    file->width = (int)png_get_image_width(png, info);
    file->height = (int)png_get_image_height(png, info);
    if (file->width > LIMIT_SIDE || file->height > LIMIT_SIDE)
        return error_set(error, "it is %d x %d, and the longest side allowed is %d", file->width,
                         file->height, LIMIT_SIDE);
    if (png_get_rowbytes(png, info) * file->height / BEST_DEFLATE > file_size)
        png_error(png, "it is too small for its size in pixels");
    png_set_expand(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    file->channels = png_get_channels(png, info);
    file->top = (1 << png_get_bit_depth(png, info)) - 1;
    size_t row_size = png_get_rowbytes(png, info);
    if (!(file->samples = memory_alloc(file->height, row_size, error))) return false;
    for (int row = 0; row < passes * file->height; row++) {
        if (!cancel_poll(error)) return false;
        png_read_row(png, file->samples + row % file->height * row_size, NULL);
    }
    png_read_end(png, info);
    return copy_texts(png, info, file, error);
}

static bool decode_guarded(png_structp png, png_infop info, PngFile *file, size_t file_size, Error *error) {
    if (setjmp(png_jmpbuf(png))) return false;
    return decode(png, info, file, file_size, error);
}

bool png_file_read(PngFile *file, Bytes bytes, Error *error) {
    if (bytes.size < 8 || png_sig_cmp((png_const_bytep)bytes.data, 0, 8) != 0)
        return error_set(error, "it is not a PNG file");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &bytes, on_read);
    bool decoded = info ? decode_guarded(png, info, file, bytes.size, error)
                        : error_set(error, "libpng could not start");
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}

void png_file_release(PngFile *file) {
    memory_free(file->samples);
    memory_free(file->texts);
    *file = (PngFile){0};
}

typedef struct {
    int r, g, b, a;
} Levels;

static int level_at(const PngFile *file, size_t pixel, int channel) {
    size_t at = pixel * file->channels + channel;
    return file->top == 255 ? file->samples[at] : file->samples[2 * at] << 8 | file->samples[2 * at + 1];
}

static Levels levels_at(const PngFile *file, size_t pixel) {
    int step = file->channels >= 3;
    return (Levels){level_at(file, pixel, 0), level_at(file, pixel, step), level_at(file, pixel, 2 * step),
                    file->channels % 2 == 0 ? level_at(file, pixel, file->channels - 1) : file->top};
}

static Color color_of(Levels levels, int top) {
    int unit = top / 255, half = unit / 2;
    return (Color){(levels.r + half) / unit, (levels.g + half) / unit, (levels.b + half) / unit,
                   (levels.a + half) / unit};
}

static bool has_color(const PngFile *file) {
    for (size_t pixel = 0; file->channels >= 3 && pixel < (size_t)file->width * file->height; pixel++) {
        Levels levels = levels_at(file, pixel);
        if (levels.r != levels.g || levels.g != levels.b) return true;
    }
    return false;
}

static double height_of(Levels levels, int top, HeightEncoding encoding) {
    if (encoding <= HEIGHTS_GREY) return (2126.0 * levels.r + 7152.0 * levels.g + 722.0 * levels.b) / 10000;
    Color color = color_of(levels, top);
    double packed = color.r << 16 | color.g << 8 | color.b;
    return color.a == 0 ? NAN : encoding == HEIGHTS_TERRARIUM ? packed / 256 - 32768 : packed / 10 - 10000;
}

Grid *png_file_heights(const PngFile *file, HeightEncoding encoding, Error *error) {
    if (encoding == HEIGHTS_UNSTATED && has_color(file)) {
        error_set(error, "it is in colour, so its heights are ambiguous; set the encoding to \"terrarium\", "
                         "\"terrain-rgb\" or \"grey\"");
        return NULL;
    }
    if (encoding > HEIGHTS_GREY && file->channels < 3) {
        error_set(error, "it is grey, and the encoding \"%s\" is for colour",
                  HEIGHT_ENCODING_NAMES[encoding]);
        return NULL;
    }
    Grid *grid = grid_new(file->width, file->height, error);
    for (size_t pixel = 0; grid && pixel < grid_count(grid); pixel++)
        grid->values[pixel] = (float)height_of(levels_at(file, pixel), file->top, encoding);
    return grid;
}

Image *png_file_image(const PngFile *file, Error *error) {
    Image *image = image_new(file->width, file->height, error);
    for (size_t pixel = 0; image && pixel < (size_t)file->width * file->height; pixel++)
        image->pixels[pixel] = color_of(levels_at(file, pixel), file->top);
    return image;
}
