// host.trace: what the editor needs to show, beside each line of a script, the value that it made.
#pragma once

#include "bind/core/bind.h"

// Adds the table `trace` to the one on top of the stack.
void bind_open_trace(lua_State *L);
// Its functions that look into a value.
extern const luaL_Reg TRACE_VALUE_FUNCTIONS[];
