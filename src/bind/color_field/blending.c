#include "bind/color_field/blending.h"

#include <string.h>

// Its address is the function's key in the registry.
static const char BLENDING = 0;

bool bind_has_color(lua_State *L) {
    for (int index = 1; index <= lua_gettop(L); index++) {
        int type = lua_type(L, index);
        if (type == LUA_TSTRING && color_parse(lua_tostring(L, index), &(Color){0})) return true;
        if (type == LUA_TUSERDATA && strcmp(bind_type_name(L, index), "color field") == 0) return true;
    }
    return false;
}

int bind_blend_colors(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &BLENDING);
    lua_pushstring(L, name);
    lua_rotate(L, 1, 2);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

int bind_set_blending(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &BLENDING);
    return 0;
}
