// The part of native.support with which the library extends the host's objects: methods and tags.
#include <string.h>

#include "base/limits.h"
#include "bind/color_field/color_field.h"
#include "bind/field/field.h"
#include "bind/grid/grid.h"
#include "bind/image/image.h"
#include "bind/mesh/mesh.h"
#include "bind/modules.h"
#include "bind/noise/random.h"
#include "bind/volume/volume.h"

static const BindClass *const CLASSES[] = {&FIELD_CLASS,   &COLOR_FIELD_CLASS, &GRID_CLASS, &VOLUME_CLASS,
                                           &CUBEMAP_CLASS, &IMAGE_CLASS,       &MESH_CLASS, &RANDOM_CLASS};

// Its upvalues are the class and the Lua function. Being in C, it also keeps a tail call's line on the stack.
static int call_method(lua_State *L) {
    bind_check(L, 1, lua_touserdata(L, lua_upvalueindex(1)));
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static int add_method(lua_State *L) {
    const char *class = bind_string(L, 1, "the class"), *name = bind_string(L, 2, "the name");
    luaL_checktype(L, 3, LUA_TFUNCTION);
    for (int i = 0; i < COUNT_OF(CLASSES); i++) {
        if (strcmp(CLASSES[i]->name, class) != 0) continue;
        bind_push_method_tables(L);
        lua_getfield(L, -1, class);
        lua_pushlightuserdata(L, (void *)CLASSES[i]);
        lua_pushvalue(L, 3);
        lua_pushcclosure(L, call_method, 2);
        lua_setfield(L, -2, name);
        return 0;
    }
    return bind_refuse(L, 1, "the class", "one that takes methods");
}

static int set_tags(lua_State *L) {
    luaL_checktype(L, 1, LUA_TUSERDATA);
    lua_settop(L, 2);
    return lua_setiuservalue(L, 1, BIND_TAGS) ? 0 : bind_refuse(L, 1, "the value", "one that takes tags");
}

static int get_tags(lua_State *L) {
    if (lua_type(L, 1) == LUA_TUSERDATA)
        lua_getiuservalue(L, 1, BIND_TAGS);
    else
        lua_pushnil(L);
    return 1;
}

void bind_open_extend(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"add_method", add_method}, {"set_tags", set_tags}, {"get_tags", get_tags}, {NULL, NULL}};
    luaL_getsubtable(L, -1, "support");
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}
