#include <lauxlib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "script/heap.h"
#include "script/repeatable.h"

typedef enum { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_OTHER } Rank;

typedef struct {
    Rank rank;
    double number;
    lua_Integer whole; // tells apart what `number` cannot: large integers, booleans, ages
    const char *text;  // a string's bytes, or another object's address
    size_t length;
    lua_Integer position; // in the unsorted list
} Key;

static Key key_at(lua_State *L, int index) {
    Key key = {RANK_OTHER};
    switch (lua_type(L, index)) {
    case LUA_TNUMBER: return (Key){RANK_NUMBER, lua_tonumber(L, index), lua_tointeger(L, index)};
    case LUA_TBOOLEAN: return (Key){RANK_BOOLEAN, .whole = lua_toboolean(L, index)};
    case LUA_TSTRING:
        key.rank = RANK_STRING;
        key.text = lua_tolstring(L, index, &key.length);
        return key;
    default:
        key.whole = (lua_Integer)heap_birth_order(L, index);
        key.text = lua_topointer(L, index);
        return key;
    }
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->rank != b->rank) return ORDER(a->rank, b->rank);
    if (a->rank == RANK_STRING) {
        int bytes = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
        return bytes ? bytes : ORDER(a->length, b->length);
    }
    if (a->number != b->number) return ORDER(a->number, b->number);
    return a->whole != b->whole ? ORDER(a->whole, b->whole) : ORDER((uintptr_t)a->text, (uintptr_t)b->text);
}

// Pushes the keys of the table at index 1 as a sorted list.
static void push_sorted_keys(lua_State *L) {
    lua_newtable(L);
    int unsorted = lua_gettop(L);
    lua_Integer count = 0;
    bool is_list = true;
    for (lua_pushnil(L); lua_next(L, 1); lua_rawseti(L, unsorted, ++count)) {
        is_list = is_list && lua_isinteger(L, -2) && lua_tointeger(L, -2) == count + 1;
        lua_copy(L, -2, -1);
    }
    if (is_list || count == 1) return;
    Key *keys = lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, unsorted, i + 1);
        keys[i] = key_at(L, -1);
        keys[i].position = i + 1;
        lua_pop(L, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, unsorted, keys[i].position);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, unsorted);
    lua_pop(L, 1);
}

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
    push_sorted_keys(L);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, iterate, 3);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

static int push_first_entry(lua_State *L) {
    Key least = {0};
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        Key key = key_at(L, -2);
        if (!lua_isnil(L, 2) && compare_keys(&key, &least) >= 0) continue;
        least = key;
        lua_copy(L, -2, 2);
    }
    lua_pushvalue(L, 2);
    return lua_rawget(L, 1) == LUA_TNIL ? 1 : 2;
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
        if (compare_keys(&key, &wanted) <= 0)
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
        return push_first_entry(L);
    }
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL) {
        lua_copy(L, 1, 3);
        push_sorted_keys(L);
        lua_pushvalue(L, -1);
        lua_insert(L, 3);
        lua_rawset(L, lua_upvalueindex(1));
    }
    lua_Integer position = count_keys_through(L, 3);
    return push_next_entry(L, 1, 3, &position);
}

void repeatable_install_pairs(lua_State *L) {
    lua_register(L, "pairs", ordered_pairs);
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pushcclosure(L, ordered_next, 1);
    lua_setglobal(L, "next");
}
