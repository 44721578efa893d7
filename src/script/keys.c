#include "script/keys.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "script/heap.h"

Key key_at(lua_State *L, int index) {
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

int keys_compare(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->rank != b->rank) return ORDER(a->rank, b->rank);
    if (a->rank == RANK_STRING) {
        int bytes = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
        return bytes ? bytes : ORDER(a->length, b->length);
    }
    if (a->number != b->number) return ORDER(a->number, b->number);
    return a->whole != b->whole ? ORDER(a->whole, b->whole) : ORDER((uintptr_t)a->text, (uintptr_t)b->text);
}

void keys_push_sorted(lua_State *L) {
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
    qsort(keys, (size_t)count, sizeof *keys, keys_compare);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, unsorted, keys[i].position);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, unsorted);
    lua_pop(L, 1);
}
