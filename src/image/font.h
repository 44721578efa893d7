// The bundled fonts under files_home(), and a bounded cache of their glyphs. For the script's thread and the
// interface thread, each of which has its own.
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef enum { FACE_REGULAR, FACE_BOLD, FACE_ITALIC, FACE_MONO, FACE_COUNT } Face;

enum {
    GLYPH_STEPS = 4,       // sizes and horizontal positions come in this many steps to a pixel
    GLYPH_MAX_SIZE = 1024, // of an em, in pixels
};

typedef struct {
    int left, top; // of the bitmap, from the pen's pixel on the baseline; y runs down
    int width, height;
    uint8_t *coverages;
} Glyph;

// In ems: how far `code` moves the pen, and the kerning between `previous` (or 0) and it.
bool font_advance(Face face, uint32_t previous, uint32_t code, double *kerning, double *advance,
                  Error *error);
// Whether any font has a shape for `code`.
bool font_has_glyph(uint32_t code, bool *has, Error *error);
// `size` and `shift` (rightwards, below one pixel) are in steps. The glyph lasts until the next call.
const Glyph *font_glyph(Face face, uint32_t code, int size, int shift, Error *error);

// Frees the fonts and the cache. They come back when next needed. No other thread may be drawing text.
void font_release(void);
