// Gathers the codecs, on which the library builds its loading and saving.
#include "base/limits.h"
#include "bind/files/codecs.h"
#include "bind/modules.h"

static int output_path(lua_State *L) {
    bind_output_path(L, 1);
    lua_settop(L, 1);
    return 1;
}

void bind_open_formats(lua_State *L) {
    bind_open_recording(L);
    bind_open_erosion(L);
    bind_open_maps(L);
    bind_open_codec_pictures(L);
    luaL_getsubtable(L, -1, "support");
    luaL_setfuncs(L, (luaL_Reg[]){{"output", output_path}, {"from_json", bind_decode_json}, {NULL, NULL}}, 0);
    luaL_getsubtable(L, -1, "codecs");
    const luaL_Reg *const lists[] = {CODEC_READERS,      CODEC_PICTURE_READERS, CODEC_WRITERS,
                                     CODEC_MESH_WRITERS, CODEC_CONVERTERS,      CODEC_GEO,
                                     CODEC_TIFF,         CODEC_GROUND,          CODEC_COMPRESSION,
                                     CODEC_TEXTURES,     CODEC_TEXTURE_READERS};
    for (int i = 0; i < COUNT_OF(lists); i++) luaL_setfuncs(L, lists[i], 0);
    lua_pop(L, 2);
}
