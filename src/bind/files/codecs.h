// native.support.codecs: the readers and writers of bytes, on which scripts/noisebox/files builds. Their
// paths are absolute, as support.find and support.output give them.
#pragma once

#include "bind/core/bind.h"
#include "files/read.h"
#include "formats/picture/png_write.h"

#define LARGEST_FILE ((size_t)1 << 31)

extern const luaL_Reg CODEC_READERS[], CODEC_PICTURE_READERS[], CODEC_WRITERS[], CODEC_MESH_WRITERS[],
    CODEC_CONVERTERS[], CODEC_GEO[], CODEC_TIFF[], CODEC_GROUND[], CODEC_COMPRESSION[], CODEC_TEXTURES[],
    CODEC_TEXTURE_READERS[];

// Reads the file that the first argument names, which may lie in an archive, and leaves three arguments. A
// block on the stack owns the bytes.
Bytes codec_read_file(lua_State *L, size_t largest);
// Raises the error, naming that file.
_Noreturn int codec_fail_to_load(lua_State *L, const Error *error);

// Gives a picture the text chunks in the table at `index`. Leaves a block on the stack.
void codec_read_texts(lua_State *L, int index, PngPicture *picture);

void bind_open_codec_pictures(lua_State *L);
int bind_decode_json(lua_State *L);

// The public parts of bind_open_formats that are in C. Each adds to the module on top of the stack.
void bind_open_recording(lua_State *L);
void bind_open_erosion(lua_State *L);
void bind_open_maps(lua_State *L);
