// FastNoise2, for bench.lua.
#pragma once

#include <lua.h>

// Given a workload's table, returns a function that does it at the chosen instruction set; or nothing, if
// FastNoise2 is not installed.
int fastnoise_prepare(lua_State *L);
