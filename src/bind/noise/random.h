// The generator in Lua.
#pragma once

#include "bind/core/bind.h"

extern const BindClass RANDOM_CLASS; // owns a Random
