#include "script/first_key.h"

#include <lauxlib.h>
#include <stdbool.h>

#include "script/keys.h"

enum { MOST_SEARCHED = 32, SPARE_ROOM = 1024 };
// Where a heap keeps its length, the length at which it is full, and whether it has been used. Keys start
// at 1.
enum { HEAP_COUNT = 0, HEAP_ROOM = -1, HEAP_USED = -2 };
// Its address is a key that tells our metatable from any that a script can make. Ours holds the heap weakly,
// in slot 1, or the keys that the table has lost could never be collected. After a collection the heap is
// made again.
static const char HEAP_MARK = 0;

static lua_Integer integer_at(lua_State *L, int heap, lua_Integer slot) {
    lua_rawgeti(L, heap, slot);
    lua_Integer value = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return value;
}

static void set_integer(lua_State *L, int heap, lua_Integer slot, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_rawseti(L, heap, slot);
}

static bool precedes(lua_State *L, int first, int second) {
    Key a = key_at(L, first), b = key_at(L, second);
    return keys_compare(&a, &b) < 0;
}

// Pops a key into the heap.
static void insert(lua_State *L, int heap) {
    lua_Integer at = integer_at(L, heap, HEAP_COUNT) + 1;
    set_integer(L, heap, HEAP_COUNT, at);
    for (; at > 1; at /= 2) {
        lua_rawgeti(L, heap, at / 2);
        if (!precedes(L, -2, -1)) {
            lua_pop(L, 1);
            break;
        }
        lua_rawseti(L, heap, at);
    }
    lua_rawseti(L, heap, at);
}

static void remove_least(lua_State *L, int heap) {
    lua_Integer count = integer_at(L, heap, HEAP_COUNT) - 1, at = 1;
    set_integer(L, heap, HEAP_COUNT, count);
    lua_rawgeti(L, heap, count + 1);
    for (lua_Integer child = 2; child <= count; at = child, child *= 2) {
        lua_rawgeti(L, heap, child);
        lua_rawgeti(L, heap, child + 1);
        if (child < count && precedes(L, -1, -2)) child++, lua_copy(L, -1, -2);
        lua_pop(L, 1);
        if (!precedes(L, -1, -2)) {
            lua_pop(L, 1);
            break;
        }
        lua_rawseti(L, heap, at);
    }
    lua_rawseti(L, heap, at);
    lua_pushnil(L);
    lua_rawseti(L, heap, count + 1);
}

// Whether the value at index 1 has a metatable that is not ours.
static bool has_own_metatable(lua_State *L) {
    if (!lua_getmetatable(L, 1)) return false;
    bool is_ours = lua_rawgetp(L, -1, &HEAP_MARK) != LUA_TNIL;
    lua_pop(L, 2);
    return !is_ours;
}

// Pushes the heap of the table at index 1, if it has one.
static bool push_heap(lua_State *L) {
    if (has_own_metatable(L) || !lua_getmetatable(L, 1)) return false;
    bool has_heap = lua_rawgeti(L, -1, 1) != LUA_TNIL;
    lua_remove(L, -2);
    lua_pop(L, !has_heap);
    return has_heap;
}

// Leaves the heap on the stack.
static void attach_heap(lua_State *L);

// Tells the heap on top of the stack of the new key at index 2.
static void note_key(lua_State *L) {
    int heap = lua_gettop(L), is_whole = false;
    if (integer_at(L, heap, HEAP_COUNT) == integer_at(L, heap, HEAP_ROOM)) {
        // It may be mostly lost keys by now. One that nothing has asked of is not worth keeping up.
        lua_pushnil(L);
        lua_setmetatable(L, 1);
        if (integer_at(L, heap, HEAP_USED)) attach_heap(L);
        return;
    }
    lua_Integer whole = lua_type(L, 2) == LUA_TNUMBER ? lua_tointegerx(L, 2, &is_whole) : 0;
    if (is_whole)
        lua_pushinteger(L, whole); // as the table stores 2.0
    else
        lua_pushvalue(L, 2);
    insert(L, heap);
}

// Both rawset and our metatable's __newindex.
static int set_raw(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checkany(L, 2);
    luaL_checkany(L, 3);
    lua_settop(L, 3);
    bool has_value = !lua_isnil(L, 3);
    lua_pushvalue(L, 2);
    lua_insert(L, 3);
    lua_rawset(L, 1);
    if (has_value && push_heap(L)) note_key(L);
    lua_settop(L, 1);
    return 1;
}

static void attach_heap(lua_State *L) {
    keys_push_sorted(L); // a sorted list is a heap
    int heap = lua_gettop(L);
    lua_Integer count = (lua_Integer)lua_rawlen(L, heap);
    set_integer(L, heap, HEAP_COUNT, count);
    set_integer(L, heap, HEAP_ROOM, 2 * count + SPARE_ROOM);
    lua_createtable(L, 1, 2);
    lua_pushvalue(L, heap);
    lua_rawseti(L, -2, 1);
    lua_pushboolean(L, true);
    lua_rawsetp(L, -2, &HEAP_MARK);
    lua_pushcfunction(L, set_raw);
    lua_setfield(L, -2, "__newindex");
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_setmetatable(L, 1);
}

// Pushes the least key and returns true, unless there are more than `most`.
static bool search(lua_State *L, lua_Integer most) {
    lua_pushnil(L);
    int found = lua_gettop(L);
    Key least = {0};
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        if (most-- == 0) {
            lua_settop(L, found - 1);
            return false;
        }
        Key key = key_at(L, -2);
        if (!lua_isnil(L, found) && keys_compare(&key, &least) >= 0) continue;
        least = key;
        lua_copy(L, -2, found);
    }
    return true;
}

void first_key_push(lua_State *L) {
    if (!push_heap(L)) {
        if (search(L, has_own_metatable(L) ? LUA_MAXINTEGER : MOST_SEARCHED)) return;
        attach_heap(L);
    }
    int heap = lua_gettop(L);
    set_integer(L, heap, HEAP_USED, true);
    while (lua_rawgeti(L, heap, 1) != LUA_TNIL && lua_rawget(L, 1) == LUA_TNIL) {
        lua_pop(L, 1);
        remove_least(L, heap);
    }
    lua_rawgeti(L, heap, 1);
    lua_replace(L, heap);
    lua_settop(L, heap);
}

static int get_metatable(lua_State *L) {
    luaL_checkany(L, 1);
    if (!has_own_metatable(L) || !lua_getmetatable(L, 1))
        lua_pushnil(L);
    else
        luaL_getmetafield(L, 1, "__metatable");
    return 1;
}

void first_key_install(lua_State *L) {
    lua_register(L, "getmetatable", get_metatable);
    lua_register(L, "rawset", set_raw);
}
