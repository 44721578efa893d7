// The one plain table that outlives a Lua state: booleans, numbers, strings and tables of those.
#pragma once

#include <lua.h>

// Stores a copy of the table at `index`. After an error the previous one stays.
void carry_store(lua_State *L, int index);
// Pushes a copy of what was stored, or an empty table.
void carry_push(lua_State *L);
void carry_clear(void);
