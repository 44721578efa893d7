// The codecs for volumes and cube maps: their texels in any file, a PNG of one slice, and RAW files.
#include <zlib.h>

#include "base/cancel.h"
#include "base/limits.h"
#include "bind/files/codecs.h"
#include "bind/grid/grid.h"
#include "bind/volume/volume.h"
#include "files/write.h"
#include "formats/raw/sample.h"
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

typedef struct {
    int size[3], channels;
    bool is_color;
    double from[3], to[3], range[2];
    int tiling[3];
    RawType type;
    RawOrder order;
} RawVolume;

static void option_tiling(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    for (int axis = 0; axis < 3; axis++, lua_pop(L, 1)) {
        lua_geti(L, index, axis + 1);
        ((int *)field)[axis] =
            bind_choice(L, lua_gettop(L), name, (const char *const[]){"none", "follows", "repeats", NULL});
    }
}

// Gives the volume, its type, and the file's CRC-32. An unstated type is the one that the file's size fits.
static int read_raw_volume(lua_State *L) {
    static const Option OPTIONS[] = {
        {"size", option_box_size, offsetof(RawVolume, size), .required = true},
        {"channels", option_integer, offsetof(RawVolume, channels), .low = 1, .high = VOLUME_MAX_CHANNELS},
        {"is_color", option_boolean, offsetof(RawVolume, is_color)},
        {"from", option_box_corner, offsetof(RawVolume, from)},
        {"to", option_box_corner, offsetof(RawVolume, to)},
        {"range", option_pair, offsetof(RawVolume, range)},
        {"tiling", option_tiling, offsetof(RawVolume, tiling)},
        {"type", option_choice, offsetof(RawVolume, type), .choices = RAW_TYPE_NAMES},
        {"byte_order", option_choice, offsetof(RawVolume, order), .choices = RAW_ORDER_NAMES},
        {NULL},
    };
    RawVolume raw = {.channels = 1, .to = {1, 1, 1}, .range = {0, 1}, .type = RAW_TYPE_UNSTATED};
    options_read(L, 2, "nb.volume.load", OPTIONS, &raw);
    lua_settop(L, 2);
    void **slot = bind_new(L, &VOLUME_CLASS); // the third argument, which reading the file leaves
    Error error;
    Volume *volume = *slot = volume_new("volume", raw.size, raw.channels, &error);
    if (!volume) return codec_fail_to_load(L, &error);
    Bytes bytes = codec_read_file(L, LARGEST_FILE);
    size_t count = volume_count(volume) * raw.channels;
    if (raw.type == RAW_TYPE_UNSTATED)
        raw.type = bytes.size == count ? RAW_U8 : bytes.size / 4 == count ? RAW_F32 : RAW_U16;
    size_t each = raw_type_size(raw.type);
    if (bytes.size / each != count || bytes.size % each != 0) {
        error_set(&error, "it has %zu bytes, but %d x %d x %d samples of %zu bits take %.0f", bytes.size,
                  raw.size[0], raw.size[1], raw.size[2], 8 * each * raw.channels,
                  (double)count * (double)each);
        return codec_fail_to_load(L, &error);
    }
    texels_decode(bytes, raw.type, raw.order, raw.range, volume);
    volume->is_color = raw.is_color && raw.channels >= 3;
    for (int axis = 0; axis < 3; axis++) {
        volume->from[axis] = raw.from[axis], volume->to[axis] = raw.to[axis];
        volume->tiles[axis] = raw.tiling[axis] == 1, volume->repeats_edge[axis] = raw.tiling[axis] == 2;
    }
    lua_pushvalue(L, 3);
    lua_pushstring(L, RAW_TYPE_NAMES[raw.type]);
    lua_pushinteger(L, (lua_Integer)crc32_z(0, (const Bytef *)bytes.data, bytes.size));
    return 3;
}

const luaL_Reg CODEC_TEXTURES[] = {{"write_texels", write_texels},       {"write_texel_png", write_texel_png},
                                   {"next_mipmap", next_mipmap},         {"count_outside", count_outside},
                                   {"read_raw_volume", read_raw_volume}, {NULL, NULL}};
