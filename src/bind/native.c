// Gathers the bindings into the module "noisebox.native".
#include "base/limits.h"
#include "bind/modules.h"
#include "platform/clock.h"

static int read_clock(lua_State *L) {
    lua_pushnumber(L, clock_seconds());
    return 1;
}

static int name_type(lua_State *L) {
    lua_pushstring(L, bind_type_name(L, 1));
    return 1;
}

int bind_open_native(lua_State *L) {
    static const luaL_Reg functions[] = {{"clock", read_clock}, {"type", name_type}, {NULL, NULL}};
    static void (*const openers[])(lua_State *) = {
        bind_open_random,   bind_open_noise,       bind_open_field,   bind_open_grid,   bind_open_image,
        bind_open_mesh,     bind_open_scene,       bind_open_formats, bind_open_files,  bind_open_support,
        bind_open_file_set, bind_open_data,        bind_open_origin,  bind_open_extend, bind_open_code,
        bind_open_input,    bind_open_color_field, bind_open_volume,
    };
    luaL_newlib(L, functions);
    lua_pushliteral(L, NOISEBOX_VERSION);
    lua_setfield(L, -2, "version");
    for (int i = 0; i < COUNT_OF(openers); i++) openers[i](L);
    bind_open_isolate(L, bind_open_native);
    return 1;
}
