// Laying out and drawing UTF-8 text. Safe on any thread, each with its own canvas.
#pragma once

#include "image/canvas.h"
#include "image/font.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } TextAlign;
typedef enum { ANCHOR_TOP, ANCHOR_MIDDLE, ANCHOR_BASELINE, ANCHOR_BOTTOM } TextAnchor;

typedef struct {
    Color fill;
    double size; // of an em, in logical pixels
    Face face;
    TextAlign align;
    TextAnchor anchor;
    double line_height; // in ems
    double opacity;
    Blend blend;
} TextStyle;

extern const TextStyle TEXT_DEFAULTS; // white, 14 pixels, from the top left

// Gives the width of the widest line and the height of all, in logical pixels.
bool text_measure(const char *text, const TextStyle *style, Point *size, Error *error);
bool text_draw(Canvas *canvas, const char *text, Point at, const TextStyle *style, Error *error);
