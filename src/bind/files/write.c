// The codecs that write a grid or an image.
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "bind/core/options.h"
#include "bind/files/codecs.h"
#include "bind/grid/grid.h"
#include "bind/image/image.h"
#include "files/write.h"
#include "formats/levels.h"
#include "formats/picture/exr.h"
#include "formats/picture/png_write.h"
#include "formats/table/csv_write.h"
#include "grid/voids.h"

enum { MOST_TEXTS = 256 };

static int by_key(const void *a, const void *b) {
    return strcmp(((const PngText *)a)->key, ((const PngText *)b)->key);
}

// Sorted, because Lua's order of keys would make the file differ from run to run.
void codec_read_texts(lua_State *L, int index, PngPicture *picture) {
    if (!lua_istable(L, index)) bind_refuse(L, index, "text", "a table");
    PngText *texts = bind_scratch(L, MOST_TEXTS, sizeof *texts);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (picture->text_count == MOST_TEXTS) bind_error(L, "text may have at most %d keys", MOST_TEXTS);
        texts[picture->text_count].key = bind_string(L, -2, "each key of text");
        texts[picture->text_count++].value = bind_string(L, -1, "each value of text");
    }
    qsort(texts, picture->text_count, sizeof *texts, by_key);
    picture->texts = texts;
}

static PngPicture picture_of(const Image *image) {
    return (PngPicture){image->width, image->height, PNG_PIXELS_COLOR, image->pixels};
}

// After the image, the path and the texts come the bits.
static int write_png(lua_State *L) {
    const Image *image = bind_visible_image(L, 1);
    PngPicture picture = picture_of(image);
    if (lua_tointeger(L, 4) == 16 && image_is_deep(image))
        picture.kind = PNG_PIXELS_DEEP_COLOR, picture.pixels = image->deep;
    picture.keeps_alpha = image->data_channels == 4;
    const char *path = bind_string(L, 2, "the path");
    codec_read_texts(L, 3, &picture);
    Error error;
    return png_save(&picture, path, &error) ? 0 : bind_fail(L, &error);
}

static int encode_png(lua_State *L) {
    PngPicture picture = picture_of(bind_visible_image(L, 1));
    void **slot = bind_new_block(L);
    Bytes bytes;
    Error error;
    if (!png_encode(&picture, &bytes, &error)) return bind_fail(L, &error);
    *slot = bytes.data;
    lua_pushlstring(L, bytes.data, bytes.size);
    return 1;
}

// With a table of texts it writes a PNG, and otherwise RAW, whose CRC-32 it gives too.
static int write_levels(lua_State *L) {
    static const Option options[] = {
        {"range", option_pair, offsetof(Leveling, range), .required = true},
        {"flip", option_boolean, offsetof(Leveling, flip)},
        {"shallow", option_boolean, offsetof(Leveling, shallow)},
        {NULL},
    };
    lua_settop(L, 4);
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    const char *path = bind_string(L, 2, "the path");
    Leveling leveling = {0};
    options_read(L, 3, "the levels", options, &leveling);
    PngPicture picture = {grid->width, grid->height,
                          leveling.shallow ? PNG_PIXELS_GRAY_8 : PNG_PIXELS_GRAY_16};
    if (!lua_isnil(L, 4)) codec_read_texts(L, 4, &picture);
    size_t clamped, size = grid_count(grid) * (leveling.shallow ? 1 : 2);
    Error error;
    void *levels = levels_from_grid(grid, &leveling, &clamped, &error);
    picture.pixels = levels;
    bool saved = levels &&
                 (picture.texts ? png_save(&picture, path, &error) : files_write(path, levels, size, &error));
    uLong checksum = saved && !picture.texts ? crc32_z(0, levels, size) : 0;
    memory_free(levels);
    if (!saved) return bind_fail(L, &error);
    lua_pushinteger(L, (lua_Integer)clamped);
    lua_pushinteger(L, (lua_Integer)checksum);
    return picture.texts ? 1 : 2;
}

// Takes a list of three or four grids, the path and the note.
static int write_exr(lua_State *L) {
    const Grid *channels[4] = {NULL};
    for (int k = 0, count = bind_list(L, 1, "the channels"); k < 3 || (k == 3 && count > 3); k++) {
        lua_rawgeti(L, 1, k + 1);
        channels[k] = bind_check(L, -1, &GRID_CLASS);
    }
    Error error;
    return exr_save(channels, bind_string(L, 3, "the note"), bind_string(L, 2, "the path"), &error)
               ? 0
               : bind_fail(L, &error);
}

static int write_csv(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    Error error;
    return csv_save(grid, bind_string(L, 2, "the path"), &error) ? 0 : bind_fail(L, &error);
}

static int refuse_voids(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    Error error;
    return grid_refuse_voids(grid, bind_string(L, 2, "the consequence"), &error) ? 0 : bind_fail(L, &error);
}

const luaL_Reg CODEC_WRITERS[] = {
    {"write_png", write_png},
    {"encode_png", encode_png},
    {"write_levels", write_levels},
    {"write_exr", write_exr},
    {"write_csv", write_csv},
    {"refuse_voids", refuse_voids},
    {NULL, NULL},
};
