// Seeds, for every binding that takes one: a whole number modulo 2^32, or a string.
#pragma once

#include "bind/core/options.h"

extern const BindClass RANDOM_CLASS; // owns a Random

uint32_t bind_seed(lua_State *L, int index, const char *name);
OptionReader option_seed; // uint32_t
