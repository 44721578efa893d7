// The codecs that read volumes and cube maps: from a RAW file, or from the texels within another kind.
#include <zlib.h>

#include "bind/files/codecs.h"
#include "bind/volume/volume.h"
#include "formats/raw/sample.h"
#include "formats/texture/texels.h"
#include "volume/cube.h"

typedef enum { TILING_NONE, TILING_FOLLOWS, TILING_REPEATS } Tiling;

typedef struct {
    int size[3], channels;
    bool is_color, is_cube;
    double from[3], to[3];
    int tiling[3];
    StoredTexel texel;
} Layout;

static void option_tiling(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    for (int axis = 0; axis < 3; axis++, lua_pop(L, 1)) {
        lua_geti(L, index, axis + 1);
        ((int *)field)[axis] =
            bind_choice(L, lua_gettop(L), name, (const char *const[]){"none", "follows", "repeats", NULL});
    }
}

// Reads the second argument.
static Layout read_layout(lua_State *L) {
    static const Option OPTIONS[] = {
        {"size", option_box_size, offsetof(Layout, size), .required = true},
        {"channels", option_integer, offsetof(Layout, channels), .low = 1, .high = VOLUME_MAX_CHANNELS},
        {"is_color", option_boolean, offsetof(Layout, is_color)},
        {"is_cube", option_boolean, offsetof(Layout, is_cube)},
        {"from", option_box_corner, offsetof(Layout, from)},
        {"to", option_box_corner, offsetof(Layout, to)},
        {"tiling", option_tiling, offsetof(Layout, tiling)},
        {"range", option_pair, offsetof(Layout, texel.range)},
        {"type", option_choice, offsetof(Layout, texel.type), .choices = RAW_TYPE_NAMES},
        {"byte_order", option_choice, offsetof(Layout, texel.order), .choices = RAW_ORDER_NAMES},
        {"stored_channels", option_integer, offsetof(Layout, texel.channels), .low = 1, .high = 4},
        {"is_half", option_boolean, offsetof(Layout, texel.is_half)},
        {"is_linear", option_boolean, offsetof(Layout, texel.is_linear)},
        {NULL},
    };
    Layout layout = {.channels = 1, .to = {1, 1, 1}, .texel = {.type = RAW_TYPE_UNSTATED, .range = {0, 1}}};
    options_read(L, 2, "nb.volume.load", OPTIONS, &layout);
    if (layout.texel.channels == 0) layout.texel.channels = layout.channels;
    luaL_argcheck(L, layout.texel.channels >= layout.channels, 2, "too few channels");
    luaL_argcheck(L, !layout.is_cube || (layout.size[0] == layout.size[1] && layout.size[2] == CUBE_FACES), 2,
                  "not a cube");
    return layout;
}

static Volume *push_unfilled(lua_State *L, const Layout *layout) {
    void **slot = bind_new(L, layout->is_cube ? &CUBEMAP_CLASS : &VOLUME_CLASS);
    Error error;
    Volume *volume = *slot =
        volume_new(layout->is_cube ? "cube map" : "volume", layout->size, layout->channels, &error);
    if (!volume) codec_fail_to_load(L, &error);
    volume->is_color = layout->is_color && layout->channels >= 3;
    for (int axis = 0; axis < 3; axis++) {
        volume->from[axis] = layout->from[axis], volume->to[axis] = layout->to[axis];
        volume->tiles[axis] = layout->tiling[axis] == TILING_FOLLOWS;
        volume->repeats_edge[axis] = layout->tiling[axis] == TILING_REPEATS;
    }
    if (layout->is_cube) cube_set_box(volume);
    return volume;
}

// Gives the volume, its type, and the file's CRC-32. An unstated type is the one that the file's size fits.
static int read_raw_volume(lua_State *L) {
    Layout layout = read_layout(L);
    StoredTexel *texel = &layout.texel;
    lua_settop(L, 2);
    Volume *volume = push_unfilled(L, &layout); // the third argument, which reading the file leaves
    Bytes bytes = codec_read_file(L, LARGEST_FILE);
    size_t count = volume_count(volume) * texel->channels;
    if (texel->type == RAW_TYPE_UNSTATED)
        texel->type = bytes.size == count ? RAW_U8 : bytes.size / 4 == count ? RAW_F32 : RAW_U16;
    size_t each = raw_type_size(texel->type);
    if (bytes.size / each != count || bytes.size % each != 0) {
        Error error;
        error_set(&error, "it has %zu bytes, but %d x %d x %d samples of %zu bits take %.0f", bytes.size,
                  layout.size[0], layout.size[1], layout.size[2], 8 * each * texel->channels,
                  (double)count * (double)each);
        return codec_fail_to_load(L, &error);
    }
    texels_decode(bytes, texel, volume, 0, volume_count(volume));
    lua_pushvalue(L, 3);
    lua_pushstring(L, RAW_TYPE_NAMES[texel->type]);
    lua_pushinteger(L, (lua_Integer)crc32_z(0, (const Bytef *)bytes.data, bytes.size));
    return 3;
}

static int read_bytes(lua_State *L) {
    Bytes bytes = codec_read_file(L, LARGEST_FILE);
    lua_pushlstring(L, bytes.data, bytes.size);
    return 1;
}

// Takes the path, the layout, the bytes, the offset of each slice in them, and the bytes from row to row.
static int decode_texels(lua_State *L) {
    bind_string(L, 1, "the path");
    Layout layout = read_layout(L);
    size_t size;
    const char *bytes = luaL_checklstring(L, 3, &size);
    luaL_argcheck(L, bind_list(L, 4, "the offsets") == layout.size[2], 4, "one is needed for each slice");
    double pitch = (double)bind_integer_in(L, 5, "the pitch", 0, INT32_MAX);
    size_t width = layout.size[0],
           row_size = width * layout.texel.channels * raw_type_size(layout.texel.type);
    Volume *volume = push_unfilled(L, &layout);
    for (int slice = 0; slice < layout.size[2]; slice++, lua_pop(L, 1)) {
        lua_rawgeti(L, 4, slice + 1);
        for (int row = 0; row < layout.size[1]; row++) {
            double start = lua_tonumber(L, -1) + row * pitch;
            if (!(start >= 0 && start + (double)row_size <= (double)size))
                codec_fail_to_load(L, &(Error){ERROR_INPUT, "it is cut short"});
            texels_decode((Bytes){(char *)bytes + (size_t)start, row_size}, &layout.texel, volume,
                          slice * volume_area(volume) + row * width, width);
        }
    }
    return 1;
}

const luaL_Reg CODEC_TEXTURE_READERS[] = {{"read_raw_volume", read_raw_volume},
                                          {"read_bytes", read_bytes},
                                          {"decode_texels", decode_texels},
                                          {NULL, NULL}};
