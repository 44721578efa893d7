// Writing PNG files, whole or not at all.
#pragma once

#include "files/read.h"
#include "image/image.h"

typedef struct {
    const char *key;   // 1 to 79 printable ASCII characters, with no space at an end or beside another
    const char *value; // UTF-8
} PngText;

typedef enum {
    PNG_PIXELS_COLOR,      // Colors
    PNG_PIXELS_DEEP_COLOR, // DeepColors
    PNG_PIXELS_GRAY_8,     // uint8_t
    PNG_PIXELS_GRAY_16,    // uint16_t
} PngPixels;

typedef struct {
    int width, height;
    PngPixels kind;
    const void *pixels; // row after row with no padding
    const PngText *texts;
    int text_count;
    bool keeps_alpha; // otherwise colours have an alpha channel only if some pixel needs it
} PngPicture;

bool png_save(const PngPicture *picture, const char *path, Error *error);
// The same file in memory, to go inside another.
bool png_encode(const PngPicture *picture, Bytes *bytes, Error *error);
