// What canvas:cloud is built on: lighting a volume, and making a picture of it.
#pragma once

#include "bind/core/bind.h"

// Adds to the table on top of the stack.
void bind_open_cloud(lua_State *L);
