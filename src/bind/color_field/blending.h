// Hands operations on colours to the library, whether they were called on a colour field or on a plain one.
#pragma once

#include "bind/core/bind.h"

// Whether any argument is a colour field, or a colour such as "#ff8800".
bool bind_has_color(lua_State *L);
// Gives what the library's function of this name makes of all the arguments. Returns 1.
int bind_blend_colors(lua_State *L, const char *name);
// Takes the function that bind_blend_colors calls with the name and the arguments.
int bind_set_blending(lua_State *L);
