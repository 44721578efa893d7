// The codecs that pack and check strings of bytes, for links and published sites.
#define ZLIB_CONST
#include <zlib.h>

#include "bind/files/codecs.h"

enum { MOST_BYTES = 1 << 30, GZIP_WRAPPER = 16, MEMORY_LEVEL = 8 };

static int window_bits(lua_State *L, int index) {
    static const char *const formats[] = {"deflate", "gzip", NULL};
    return bind_choice(L, index, "the format", formats) == 0 ? -MAX_WBITS : MAX_WBITS + GZIP_WRAPPER;
}

static z_stream stream_from(lua_State *L, int index) {
    size_t size;
    const char *bytes = luaL_checklstring(L, index, &size);
    luaL_argcheck(L, size <= MOST_BYTES, index, "too long");
    return (z_stream){.next_in = (const Bytef *)bytes, .avail_in = (uInt)size};
}

// The room is made before zlib's own memory is, since a Lua error would leak that.
static const char *give_room(lua_State *L, z_stream *stream, size_t size) {
    stream->avail_out = (uInt)size;
    return (char *)(stream->next_out = lua_newuserdatauv(L, size, 0));
}

static int pack_bytes(lua_State *L) {
    z_stream stream = stream_from(L, 1);
    int bits = window_bits(L, 2);
    const char *packed = give_room(L, &stream, deflateBound(NULL, stream.avail_in) + 32);
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, bits, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return bind_error(L, "out of memory");
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    lua_pushlstring(L, packed, stream.total_out);
    return 1;
}

static int unpack_bytes(lua_State *L) {
    z_stream stream = stream_from(L, 1);
    int bits = window_bits(L, 2);
    lua_Integer most = luaL_checkinteger(L, 3);
    luaL_argcheck(L, most >= 0 && most <= MOST_BYTES, 3, "out of range");
    const char *unpacked = give_room(L, &stream, (size_t)most + 1);
    if (inflateInit2(&stream, bits) != Z_OK) return bind_error(L, "out of memory");
    bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_in == 0;
    inflateEnd(&stream);
    if (is_whole && stream.avail_out > 0) {
        lua_pushlstring(L, unpacked, stream.total_out);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, stream.avail_out == 0 ? "too large" : "damaged");
    return 2;
}

static int checksum(lua_State *L) {
    z_stream stream = stream_from(L, 1);
    char digits[9];
    snprintf(digits, sizeof digits, "%08lx", crc32(0, stream.next_in, stream.avail_in));
    lua_pushstring(L, digits);
    return 1;
}

const luaL_Reg CODEC_COMPRESSION[] = {
    {"compress", pack_bytes}, {"decompress", unpack_bytes}, {"crc32", checksum}, {NULL, NULL}};
