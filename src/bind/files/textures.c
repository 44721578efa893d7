// The codecs that write volumes and cube maps: their texels in any file, and a PNG of one slice.
#include <zlib.h>

#include "base/cancel.h"
#include "base/limits.h"
#include "bind/files/codecs.h"
#include "bind/grid/grid.h"
#include "bind/volume/volume.h"
#include "files/write.h"
#include "formats/texture/mipmap.h"
#include "formats/texture/texels.h"

enum { BATCH = 1 << 14 }; // texels

static TexelFormat read_format(lua_State *L, int index) {
    static const Option OPTIONS[] = {
        {"bits", option_integer, offsetof(TexelFormat, bits), .low = 8, .high = 32, .required = true},
        {"is_float", option_boolean, offsetof(TexelFormat, is_float)},
        {"channels", option_integer, offsetof(TexelFormat, channels), .low = 1, .high = 4, .required = true},
        {"to_linear", option_boolean, offsetof(TexelFormat, to_linear)},
        {"range", option_pair, offsetof(TexelFormat, range)},
        {NULL},
    };
    TexelFormat format = {.range = {0, 1}};
    options_read(L, index, "the texels", OPTIONS, &format);
    luaL_argcheck(L, format.bits == 16 || format.bits == (format.is_float ? 32 : 8), index, "wrong bits");
    return format;
}

// A stretch of a file: bytes as they are, or some of a volume's samples.
typedef struct {
    const char *bytes;
    const Volume *volume;
    size_t first, count;
} Piece;

// Each is a string, a volume, or {volume, slice}.
static Piece read_piece(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TSTRING)
        return (Piece){lua_tostring(L, index), .count = lua_rawlen(L, index)};
    if (!lua_istable(L, index)) {
        const Volume *volume = bind_check_samples(L, index);
        return (Piece){NULL, volume, 0, volume_count(volume)};
    }
    lua_rawgeti(L, index, 1);
    lua_rawgeti(L, index, 2);
    const Volume *volume = bind_check_samples(L, index + 1);
    size_t slice = (size_t)bind_integer_in(L, index + 2, "the slice", 0, volume->size[2] - 1);
    return (Piece){NULL, volume, slice * volume_area(volume), volume_area(volume)};
}

// Takes the path, the pieces and the format. Gives the CRC-32 of the texels.
static int write_texels(lua_State *L) {
    const char *path = bind_string(L, 1, "the path");
    int count = bind_list(L, 2, "the pieces");
    TexelFormat format = read_format(L, 3);
    Piece *pieces = bind_scratch(L, count, sizeof *pieces);
    uint8_t *batch = bind_scratch(L, BATCH, texel_size(&format));
    size_t total = 0, done = 0;
    for (int i = 0, top = lua_gettop(L); i < count; i++, lua_settop(L, top)) {
        lua_rawgeti(L, 2, i + 1);
        pieces[i] = read_piece(L, top + 1);
        total += pieces[i].count;
    }
    FileWriter writer;
    Error error;
    if (!files_begin(&writer, path, &error)) return bind_fail(L, &error);
    uLong checksum = 0;
    for (const Piece *piece = pieces; piece < pieces + count; done += piece++->count) {
        if (piece->bytes) fwrite(piece->bytes, 1, piece->count, writer.stream);
        for (size_t at = 0; piece->volume && at < piece->count && progress_step("Saving", done + at, total);
             at += BATCH) {
            size_t texels = piece->count - at < BATCH ? piece->count - at : BATCH;
            texels_encode(piece->volume, piece->first + at, texels, &format, batch);
            fwrite(batch, texel_size(&format), texels, writer.stream);
            checksum = crc32_z(checksum, batch, texels * texel_size(&format));
        }
    }
    if (!files_finish(&writer, progress_end(&error), &error)) return bind_fail(L, &error);
    lua_pushinteger(L, (lua_Integer)checksum);
    return 1;
}

// Takes a volume of one slice, the path, the format, which has one channel or four, and the texts.
static int write_texel_png(lua_State *L) {
    const Volume *volume = bind_check(L, 1, &VOLUME_CLASS);
    const char *path = bind_string(L, 2, "the path");
    TexelFormat format = read_format(L, 3);
    luaL_argcheck(L, !format.is_float && (format.channels == 1 || format.channels == 4), 3, "wrong format");
    PngPixels grey = format.bits == 8 ? PNG_PIXELS_GRAY_8 : PNG_PIXELS_GRAY_16;
    PngPixels color = format.bits == 8 ? PNG_PIXELS_COLOR : PNG_PIXELS_DEEP_COLOR;
    PngPicture picture = {volume->size[0], volume->size[1], format.channels == 1 ? grey : color,
                          .keeps_alpha = volume->channels == 4};
    codec_read_texts(L, 4, &picture);
    uint8_t *pixels = bind_scratch(L, volume_area(volume), texel_size(&format));
    texels_encode(volume, 0, volume_area(volume), &format, pixels);
    picture.pixels = pixels;
    Error error;
    return png_save(&picture, path, &error) ? 0 : bind_fail(L, &error);
}

static int next_mipmap(lua_State *L) {
    const Volume *volume = bind_check_samples(L, 1);
    bool is_cube = bind_test(L, 1, &CUBEMAP_CLASS);
    void **slot = bind_new(L, is_cube ? &CUBEMAP_CLASS : &VOLUME_CLASS);
    Error error;
    return bind_volume_result(L, slot, mipmap_next(volume, is_cube, &error), &error);
}

static int count_outside(lua_State *L) {
    double range[2];
    bind_numbers(L, 2, "the range", 2, range);
    lua_pushinteger(L, (lua_Integer)texels_count_outside(bind_check_samples(L, 1), range));
    return 1;
}

const luaL_Reg CODEC_TEXTURES[] = {{"write_texels", write_texels},
                                   {"write_texel_png", write_texel_png},
                                   {"next_mipmap", next_mipmap},
                                   {"count_outside", count_outside},
                                   {NULL, NULL}};
