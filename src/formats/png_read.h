// Reading PNG files as they are stored: gamma and colour profiles change nothing.
#pragma once

#include <stdint.h>

#include "files/read.h"
#include "grid/grid.h"
#include "image/image.h"

typedef struct {
    int width, height;
    int channels;     // grey, grey and alpha, RGB, or RGBA
    int top;          // the highest level: 255 or 65535
    uint8_t *samples; // big-endian
    char *texts;      // key, NUL, value, NUL, and so on, ending with an empty key
} PngFile;

// Fills a zeroed file, which must be released whether this succeeds or not.
bool png_file_read(PngFile *file, Bytes bytes, Error *error);
void png_file_release(PngFile *file);

typedef enum { HEIGHTS_UNSTATED = -1, HEIGHTS_GREY, HEIGHTS_TERRARIUM, HEIGHTS_TERRAIN_RGB } HeightEncoding;

extern const char *const HEIGHT_ENCODING_NAMES[]; // ends with NULL

// Grey gives levels from 0 to `top`. The others give metres, with voids where the picture is transparent.
Grid *png_file_heights(const PngFile *file, HeightEncoding encoding, Error *error);
Image *png_file_image(const PngFile *file, Error *error);
