#include <lauxlib.h>

#include "script/first_key.h"
#include "script/keys.h"
#include "script/repeatable.h"

// Pushes the first key after `*position` in the list that the table still has, and its value; or else nil.
static int push_next_entry(lua_State *L, int table, int keys, lua_Integer *position) {
    while (lua_rawgeti(L, keys, *position + 1) != LUA_TNIL) {
        ++*position;
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    return 1;
}

// Its upvalues are the table, its keys, and the position among them.
static int iterate(lua_State *L) {
    lua_Integer position = lua_isnoneornil(L, 2) ? 0 : lua_tointeger(L, lua_upvalueindex(3));
    int results = push_next_entry(L, lua_upvalueindex(1), lua_upvalueindex(2), &position);
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(3));
    return results;
}

static int ordered_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushvalue(L, 1);
    keys_push_sorted(L);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, iterate, 3);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

// How many of the sorted keys come no later than the one at index 2.
static lua_Integer count_keys_through(lua_State *L, int keys) {
    Key wanted = key_at(L, 2);
    lua_Integer low = 0, high = (lua_Integer)lua_rawlen(L, keys);
    while (low < high) {
        lua_Integer middle = (low + high) / 2;
        lua_rawgeti(L, keys, middle + 1);
        Key key = key_at(L, -1);
        lua_pop(L, 1);
        if (keys_compare(&key, &wanted) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Its upvalue holds, weakly, the sorted keys of tables that are being walked. Each new walk sorts afresh.
static int ordered_next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    lua_pushvalue(L, 1);
    if (lua_isnil(L, 2)) {
        lua_pushnil(L);
        lua_rawset(L, lua_upvalueindex(1));
        first_key_push(L);
        lua_pushvalue(L, -1);
        return lua_rawget(L, 1) == LUA_TNIL ? 1 : 2;
    }
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL) {
        lua_copy(L, 1, 3);
        keys_push_sorted(L);
        lua_pushvalue(L, -1);
        lua_insert(L, 3);
        lua_rawset(L, lua_upvalueindex(1));
    }
    lua_Integer position = count_keys_through(L, 3);
    return push_next_entry(L, 1, 3, &position);
}

void repeatable_install_pairs(lua_State *L) {
    first_key_install(L);
    lua_register(L, "pairs", ordered_pairs);
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pushcclosure(L, ordered_next, 1);
    lua_setglobal(L, "next");
}
