// image:points with a grid for each coordinate.
#pragma once

#include "bind/core/bind.h"

// The method itself, when argument 2 is a grid.
int bind_draw_dots(lua_State *L);
