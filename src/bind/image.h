// Images as Lua sees them. An object of IMAGE_CLASS owns an Image; its user value holds the drawing state.
#pragma once

#include "bind/bind.h"
#include "image/canvas.h"

extern const BindClass IMAGE_CLASS;

// The drawing state of the image at `index`: its transform, viewport and clip.
Canvas *bind_canvas(lua_State *L, int index);

// The image at `index`. Inside image:within it is a copy of that rectangle, which replaces the value there.
const Image *bind_visible_image(lua_State *L, int index);
