#include "formats/picture/png_write.h"

#include <png.h>
#include <string.h>

#include "base/cancel.h"
#include "base/memory.h"
#include "files/write.h"

enum { MAX_KEY_LENGTH = 79 };

static bool is_valid_key(const char *key) {
    size_t length = strlen(key);
    if (length == 0 || length > MAX_KEY_LENGTH || key[0] == ' ' || key[length - 1] == ' ' ||
        strstr(key, "  "))
        return false;
    for (; *key; key++)
        if (*key < ' ' || *key > '~') return false;
    return true;
}

// More programs read the plain text chunk than the UTF-8 one.
static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 128) text++;
    return !*text;
}

static bool has_translucency(const PngPicture *picture) {
    const Color *pixels = picture->pixels;
    const DeepColor *deep = picture->pixels;
    for (size_t at = 0; at < (size_t)picture->width * picture->height; at++)
        if (picture->kind == PNG_PIXELS_COLOR ? pixels[at].a < 255 : deep[at].a < DEEP_TOP) return true;
    return false;
}

static void on_error(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), "cannot make the PNG: %s", message);
    png_longjmp(png, 1);
}

// A stream, or without one a block of `room` bytes.
typedef struct {
    FILE *stream;
    Bytes *bytes;
    size_t room;
} Output;

static void on_write(png_structp png, png_bytep data, size_t size) {
    const Output *output = png_get_io_ptr(png);
    if (output->stream) {
        fwrite(data, 1, size, output->stream); // a failure is left for files_commit, which can say why
        return;
    }
    if (size > output->room - output->bytes->size) png_error(png, "it is larger than its pixels");
    memcpy(output->bytes->data + output->bytes->size, data, size);
    output->bytes->size += size;
}

// libpng's own would take the output for a FILE.
static void on_flush(png_structp png) { (void)png; }

static bool write_picture(png_structp png, png_infop info, const PngPicture *picture, Error *error) {
    bool color = picture->kind == PNG_PIXELS_COLOR || picture->kind == PNG_PIXELS_DEEP_COLOR;
    bool deep = picture->kind == PNG_PIXELS_GRAY_16 || picture->kind == PNG_PIXELS_DEEP_COLOR;
    int type = !color                                              ? PNG_COLOR_TYPE_GRAY
               : picture->keeps_alpha || has_translucency(picture) ? PNG_COLOR_TYPE_RGBA
                                                                   : PNG_COLOR_TYPE_RGB;
    png_set_IHDR(png, info, picture->width, picture->height, deep ? 16 : 8, type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(png, 4);
    for (int index = 0; index < picture->text_count; index++) {
        png_text text = {.compression = is_ascii(picture->texts[index].value) ? PNG_TEXT_COMPRESSION_NONE
                                                                              : PNG_ITXT_COMPRESSION_NONE,
                         .key = (char *)picture->texts[index].key,
                         .text = (char *)picture->texts[index].value};
        png_set_text(png, info, &text, 1);
    }
    png_write_info(png, info);
    if (type == PNG_COLOR_TYPE_RGB) png_set_filler(png, 0, PNG_FILLER_AFTER);
    if (deep) png_set_swap(png); // from little-endian

    size_t row_size = (size_t)picture->width * (color ? 4 : 1) * (deep ? 2 : 1);
    for (int row = 0; row < picture->height; row++) {
        if (!cancel_poll(error)) return false;
        png_write_row(png, (png_const_bytep)picture->pixels + row * row_size);
    }
    png_write_end(png, NULL);
    return true;
}

static bool write_guarded(png_structp png, png_infop info, const PngPicture *picture, Output *output,
                          Error *error) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_write_fn(png, output, on_write, on_flush);
    return write_picture(png, info, picture, error);
}

static bool write_output(const PngPicture *picture, Output *output, Error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    bool written =
        info ? write_guarded(png, info, picture, output, error) : error_set(error, "libpng could not start");
    png_destroy_write_struct(&png, &info);
    return written;
}

bool png_save(const PngPicture *picture, const char *path, Error *error) {
    for (int index = 0; index < picture->text_count; index++)
        if (!is_valid_key(picture->texts[index].key))
            return error_set(error,
                             "a PNG's text key must be 1 to %d printable ASCII characters, with single "
                             "spaces only inside, not '%.100s'",
                             MAX_KEY_LENGTH, picture->texts[index].key);
    FileWriter writer;
    if (!files_begin(&writer, path, error)) return false;
    return files_finish(&writer, write_output(picture, &(Output){writer.stream}, error), error);
}

bool png_encode(const PngPicture *picture, Bytes *bytes, Error *error) {
    // Deflate adds less than a hundredth to what it cannot shrink.
    size_t raw = (picture->width * sizeof(Color) + 1) * picture->height, room = raw + raw / 64 + 1024;
    *bytes = (Bytes){memory_alloc(room, 1, error)};
    if (!bytes->data) return false;
    bool written = write_output(picture, &(Output){NULL, bytes, room}, error);
    if (!written) memory_free(bytes->data);
    return written;
}
