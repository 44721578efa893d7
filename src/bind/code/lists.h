// Short ways to fill the table on top of the stack. Private to src/bind/code.
#pragma once

#include "bind/core/bind.h"

static inline void set_number(lua_State *L, const char *key, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

static inline void set_integer(lua_State *L, const char *key, lua_Integer integer) {
    lua_pushinteger(L, integer);
    lua_setfield(L, -2, key);
}

static inline void set_boolean(lua_State *L, const char *key, bool truth) {
    lua_pushboolean(L, truth);
    lua_setfield(L, -2, key);
}

static inline void set_string(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static inline void set_numbers(lua_State *L, const char *key, const double *numbers, int count) {
    bind_push_numbers(L, numbers, count);
    lua_setfield(L, -2, key);
}

// Pops a value onto the end of the list under it.
static inline void append(lua_State *L) { lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1); }

static inline void set_words(lua_State *L, const char *key, const uint32_t *words, int count) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushinteger(L, words[i]);
        append(L);
    }
    lua_setfield(L, -2, key);
}
