// Finds a table's least key, for next(t), without searching a large table at every call.
//
// Such a table is given a hidden metatable, which holds a binary heap of its keys. __newindex adds to the
// heap, and keys that the table has lost are dropped when they reach the top. So C must not add a key to a
// script's table with lua_rawset.
#pragma once

#include <lua.h>

// Replaces getmetatable, which must not show the heap, and rawset, which must add to it.
void first_key_install(lua_State *L);

// Pushes the least key of the table at index 1, or nil.
void first_key_push(lua_State *L);
