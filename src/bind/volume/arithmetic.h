// The pointwise operations on volumes. Each is a field of x, y and z, sampled with the volumes for
// coordinates.
#pragma once

#include "bind/core/bind.h"

void bind_open_volume_arithmetic(lua_State *L);
