// Images as Lua sees them. An object of IMAGE_CLASS owns an Image; its user value holds the drawing state.
#pragma once

#include "bind/core/options.h"
#include "image/canvas.h"

extern const BindClass IMAGE_CLASS;

// The drawing state of the image at `index`: its transform, viewport and clip.
Canvas *bind_canvas(lua_State *L, int index);
// The same for the first argument, in a method that changes its pixels.
Canvas *bind_canvas_to_draw_on(lua_State *L);

// The image at `index`. Inside image:within it is a copy of that rectangle, which replaces the value there.
const Image *bind_visible_image(lua_State *L, int index);

// Sets whether every new image keeps its lines, as while a sketch is drawn for an SVG. Gives what it was.
bool bind_keep_all_lines(lua_State *L, bool keeps);

OptionReader option_ramp; // a Ramp

// The parts of bind_open_image.
extern const luaL_Reg CANVAS_SHAPE_METHODS[], CANVAS_TEXT_METHODS[];
void bind_open_image_class(lua_State *L);
void bind_open_canvas(lua_State *L);
void bind_open_line_art(lua_State *L);
void bind_open_color(lua_State *L);

// A channel or an opacity, clamped to 0 to 1. One that is far too large is an error.
double bind_channel(lua_State *L, int index, const char *name);
int bind_push_color(lua_State *L, Color color);
Point bind_point(lua_State *L, int index);  // from two arguments, x and y
Point bind_extent(lua_State *L, int index); // likewise, a width and a height

extern const char *const BLEND_NAMES[];
