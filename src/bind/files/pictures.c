// The codecs that read pictures (PNG, JPEG, WebP and EXR) and RAW files.
#include <string.h>
#include <zlib.h>

#include "base/limits.h"
#include "base/memory.h"
#include "bind/core/options.h"
#include "bind/files/codecs.h"
#include "bind/grid/grid.h"
#include "bind/image/image.h"
#include "formats/picture/exr.h"
#include "formats/picture/picture_read.h"
#include "formats/raw/raw.h"

static const size_t LARGEST_RAW = sizeof(float) * LIMIT_SIDE * LIMIT_SIDE;

static void release_picture(void *picture) {
    picture_release(picture);
    memory_free(picture);
}

static const BindClass PICTURE_CLASS = {"picture", NULL, NULL, release_picture};

void bind_open_codec_pictures(lua_State *L) { bind_class(L, &PICTURE_CLASS); }

// Pushes the first of several strings that follow one another, and moves on to the next.
static void push_next(lua_State *L, const char **texts) {
    lua_pushstring(L, *texts);
    *texts += strlen(*texts) + 1;
}

// Gives the samples as they are stored, the width, the height, the channels and the bits of each.
static int picture_bytes(lua_State *L) {
    const Picture *picture = bind_check(L, 1, &PICTURE_CLASS);
    lua_pushlstring(L, (const char *)picture->samples, picture_row_size(picture) * picture->height);
    const int facts[] = {picture->width, picture->height, picture->channels, picture->top > 255 ? 16 : 8};
    for (int i = 0; i < COUNT_OF(facts); i++) lua_pushinteger(L, facts[i]);
    return 1 + COUNT_OF(facts);
}

static int read_picture(lua_State *L) {
    Bytes bytes = codec_read_file(L, LARGEST_FILE);
    void **slot = bind_new(L, &PICTURE_CLASS);
    Error error;
    Picture *picture = *slot = memory_zeroed(1, sizeof *picture, &error);
    if (!picture || !picture_read(picture, bytes, &error)) return codec_fail_to_load(L, &error);
    lua_newtable(L);
    for (const char *texts = picture->texts; texts && *texts; lua_rawset(L, -3)) {
        push_next(L, &texts);
        push_next(L, &texts);
    }
    lua_pushboolean(L, picture->lossy);
    return 3;
}

static int is_grey(lua_State *L) {
    lua_pushboolean(L, picture_is_grey(bind_check(L, 1, &PICTURE_CLASS)));
    return 1;
}

static int make_image(lua_State *L) {
    const Picture *picture = bind_check(L, 1, &PICTURE_CLASS);
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    return (*slot = picture_image(picture, &error)) ? 1 : bind_fail(L, &error);
}

static int picture_levels(lua_State *L) {
    const Picture *picture = bind_check(L, 2, &PICTURE_CLASS);
    HeightEncoding encoding = bind_choice(L, 3, "encoding", HEIGHT_ENCODING_NAMES);
    void **slot = bind_new_grid(L, "load");
    Error error;
    if (!(*slot = picture_heights(picture, encoding, &error))) return codec_fail_to_load(L, &error);
    lua_pushinteger(L, picture->top);
    return 2;
}

static void push_channels(lua_State *L, const char *texts, int count) {
    lua_createtable(L, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_createtable(L, 0, 2);
        push_next(L, &texts);
        lua_setfield(L, -2, "part");
        push_next(L, &texts);
        lua_setfield(L, -2, "name");
        lua_rawseti(L, -2, i);
    }
}

// The second argument is a function that is given the list of channels, and picks one by its index.
static int read_exr(lua_State *L) {
    Bytes bytes = codec_read_file(L, LARGEST_FILE);
    void **slot = bind_new_block(L);
    int count;
    Error error;
    const char *texts = *slot = exr_list(bytes, &count, &error);
    if (!texts) return codec_fail_to_load(L, &error);
    const char *note = texts;
    lua_pushvalue(L, 2);
    push_channels(L, texts + strlen(note) + 1, count);
    lua_call(L, 1, 1);
    int channel = (int)bind_integer_in(L, lua_gettop(L), "the channel", 1, count) - 1;
    slot = bind_new_grid(L, "load");
    if (!(*slot = exr_read(bytes, channel, &error))) return codec_fail_to_load(L, &error);
    lua_pushstring(L, *note ? note : NULL);
    return 2;
}

static int read_raw(lua_State *L) {
    static const Option options[] = {
        {"size", option_size, offsetof(RawLayout, size)},
        {"type", option_choice, offsetof(RawLayout, type), .choices = RAW_TYPE_NAMES},
        {"byte_order", option_choice, offsetof(RawLayout, order), .choices = RAW_ORDER_NAMES},
        {NULL},
    };
    RawLayout layout = {.type = RAW_TYPE_UNSTATED, .order = RAW_ORDER_UNSTATED};
    options_read(L, 2, "the layout", options, &layout);
    Bytes bytes = codec_read_file(L, LARGEST_RAW);
    void **slot = bind_new_grid(L, "load");
    Error error;
    if (!(*slot = raw_read(bytes, &layout, &error))) return codec_fail_to_load(L, &error);
    lua_pushstring(L, RAW_TYPE_NAMES[layout.type]);
    lua_pushinteger(L, (lua_Integer)crc32_z(0, (const Bytef *)bytes.data, bytes.size));
    return 3;
}

const luaL_Reg CODEC_PICTURE_READERS[] = {
    {"read_picture", read_picture},
    {"picture_bytes", picture_bytes},
    {"picture_is_grey", is_grey},
    {"picture_image", make_image},
    {"picture_heights", picture_levels},
    {"read_exr", read_exr},
    {"read_raw", read_raw},
    {NULL, NULL},
};
