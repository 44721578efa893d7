// What scripts/noisebox/code needs to know, to write a field as source code.
#pragma once

#include "bind/core/bind.h"

// support.constants()
int code_constants(lua_State *L);
