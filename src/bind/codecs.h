// native.support.codecs: the readers and writers of bytes, on which scripts/noisebox/files builds. Their
// paths are absolute, as support.find and support.output give them.
#pragma once

#include "bind/bind.h"

extern const luaL_Reg CODEC_READERS[], CODEC_WRITERS[], CODEC_MESH_WRITERS[], CODEC_CONVERTERS[];

void bind_open_codec_readers(lua_State *L);
int bind_decode_json(lua_State *L);

// The public parts of bind_open_formats that are in C. Each adds to the module on top of the stack.
void bind_open_recording(lua_State *L);
void bind_open_erosion(lua_State *L);
void bind_open_maps(lua_State *L);
