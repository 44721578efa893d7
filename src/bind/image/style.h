// The options that every shape takes.
#pragma once

#include "bind/core/options.h"
#include "image/canvas.h"

extern const Option STYLE_OPTIONS[]; // of a Style

// What takes the colour when a style names none. A straight line has no inside, so its `fill` strokes it.
typedef enum { SHAPE_CLOSED, SHAPE_OPEN, SHAPE_STRAIGHT } ShapeKind;

// `given` is what options_read gave for STYLE_OPTIONS.
void settle_colors(Style *style, uint64_t given, ShapeKind kind);

// The style of many dots or lines.
typedef struct {
    Style style;                  // first, so that STYLE_OPTIONS fit
    int colors, opacities, sizes; // stack indices, or 0
} Batch;

Batch bind_read_batch(lua_State *L, int index, bool dots);
