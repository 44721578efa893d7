// The bindings, one for each noun. Each adds its functions to the table on top of the stack,
// which scripts/noisebox gets from require "noisebox.native".
#pragma once

#include "bind/core/bind.h"

void bind_open_random(lua_State *L);
void bind_open_noise(lua_State *L);
void bind_open_field(lua_State *L);
void bind_open_color_field(lua_State *L);
void bind_open_input(lua_State *L);
void bind_open_code(lua_State *L);
void bind_open_grid(lua_State *L);
void bind_open_volume(lua_State *L);
void bind_open_image(lua_State *L);
void bind_open_mesh(lua_State *L);
void bind_open_scene(lua_State *L);
void bind_open_formats(lua_State *L);
void bind_open_files(lua_State *L);
void bind_open_file_set(lua_State *L);
void bind_open_origin(lua_State *L);
void bind_open_extend(lua_State *L);
void bind_open_data(lua_State *L);
void bind_open_support(lua_State *L);
void bind_open_isolate(lua_State *L, lua_CFunction open_native); // which opens the guest's own bindings

int bind_open_native(lua_State *L);
