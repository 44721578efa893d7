// native.support: what the Lua library needs of the host to report errors and load scripts. Not public API.
#include "base/suggest.h"
#include "bind/core/options.h"
#include "bind/modules.h"
#include "files/read.h"
#include "image/font.h"
#include "script/errors/advice.h"
#include "script/errors/blame.h"
#include "script/repeatable/repeatable.h"
#include "script/sandbox/globals.h"
#include "script/sandbox/interrupt.h"
#include "script/sandbox/loader.h"

static int support_fail(lua_State *L) {
    luaL_checkstring(L, 1);
    lua_settop(L, 1);
    return failure_raise_top(L);
}

static int support_hint(lua_State *L) {
    bind_hint(L, "%s", bind_string(L, 1, "the hint"));
    return 0;
}

static int support_uncalled(lua_State *L) {
    return advice_push_uncalled(L, bind_string(L, 1, "the chunk's name"));
}

static int support_remark(lua_State *L) {
    interrupt_set_remark(bind_string(L, 1, "the remark"));
    return 0;
}

static int support_place(lua_State *L) {
    Place place;
    lua_settop(L, 1);
    bool found = lua_isfunction(L, 1) ? blame_definition(L, &place) : blame_place(L, &place);
    lua_pushstring(L, found ? place.text : NULL);
    return 1;
}

// For a handler given to xpcall, which is level 1. Its guard is level 2, and what raised the error is next.
static int support_is_deliberate(lua_State *L) {
    lua_Debug raiser, caller;
    if (!lua_getstack(L, 3, &raiser) || !lua_getstack(L, 4, &caller)) return 0;
    lua_getinfo(L, "S", &caller);
    lua_getinfo(L, "f", &raiser);
    lua_getglobal(L, "assert");
    lua_getglobal(L, "error");
    lua_pushboolean(L, caller.source[0] == '@' && (lua_rawequal(L, -3, -2) || lua_rawequal(L, -3, -1)));
    return 1;
}

static int support_describe(lua_State *L) {
    bind_describe(L, 1);
    return 1;
}

static int support_suggest(lua_State *L) {
    const char *typed = luaL_checkstring(L, 1);
    int count = bind_list(L, 2, "the names");
    const char **names = bind_scratch(L, (size_t)count + 1, sizeof *names);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, 2, i + 1);
        names[i] = bind_string(L, -1, "a name");
        lua_pop(L, 1);
    }
    char advice[900];
    lua_pushstring(L, suggest_from(typed, names, advice, sizeof advice));
    return 1;
}

static int support_expect_list(lua_State *L) {
    bind_pure_list(L, 1, bind_string(L, 2, "the name"));
    lua_settop(L, 1);
    return 1;
}

static int support_parent(lua_State *L) {
    return options_push_parent(L, 1, bind_string(L, 2, "the call"), (int)luaL_checkinteger(L, 3));
}

static int finish_traced(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    return lua_gettop(L);
}

static int call_traced(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, finish_traced);
    return lua_gettop(L);
}

// `return nb.sketch{}` is a tail call, which drops the user's line from the stack unless it calls C.
static int support_traced(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    if (!lua_iscfunction(L, 1)) lua_pushcclosure(L, call_traced, 1);
    return 1;
}

static int support_globals(lua_State *L) {
    const char *strict_chunk = bind_string(L, 2, "the chunk's name");
    loader_push_globals(L, bind_string(L, 1, "the folder"));
    globals_set_strict_chunk(L, strict_chunk);
    return 1;
}

static int support_load_file(lua_State *L) {
    const char *path = bind_string(L, 1, "the path");
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    loader_load_file(L, path);
    return 1;
}

static int support_methods(lua_State *L) {
    bind_push_method_tables(L);
    int classes = lua_gettop(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, classes); lua_pop(L, 2)) {
        luaL_getsubtable(L, classes + 1, lua_tostring(L, -2));
        for (lua_pushnil(L); lua_next(L, -3);) lua_setfield(L, -3, lua_tostring(L, -2));
    }
    return 1;
}

static int support_has_glyph(lua_State *L) {
    bool has;
    Error error;
    if (!font_has_glyph((uint32_t)luaL_checkinteger(L, 1), &has, &error)) return bind_fail(L, &error);
    lua_pushboolean(L, has);
    return 1;
}

void bind_open_support(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"fail", support_fail},
        {"hint", support_hint},
        {"uncalled", support_uncalled},
        {"remark", support_remark},
        {"place", support_place},
        {"explain", blame_explain},
        {"is_deliberate", support_is_deliberate},
        {"describe", support_describe},
        {"suggest", support_suggest},
        {"expect_list", support_expect_list},
        {"parent", support_parent},
        {"traced", support_traced},
        {"globals", support_globals},
        {"load_file", support_load_file},
        {"methods", support_methods},
        {"has_glyph", support_has_glyph},
        {"random_state", repeatable_random_state},
        {NULL, NULL},
    };
    luaL_getsubtable(L, -1, "support");
    luaL_setfuncs(L, functions, 0);
    lua_pushfstring(L, "%s/scripts", files_home());
    lua_setfield(L, -2, "scripts");
    lua_pop(L, 1);
}
