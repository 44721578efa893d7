// A colour field where an image is expected: it stands for a picture of its unit square.
#pragma once

#include "bind/core/bind.h"

// If a colour field is at `index`, replaces it with that picture, which it keeps and which must not be drawn
// on.
void bind_color_to_texture(lua_State *L, int index);
