// Arguments that may be set at run time. A field that is made of inputs and numbers alone has one value
// everywhere, and so can go where otherwise only a number can.
#pragma once

#include "bind/field/field.h"

// A number, or such a field's default. 0 for anything else.
double bind_default_of(lua_State *L, int index);
// Reads a number or such a field, whose default must lie from `low` to `high`, unless both are 0. A field
// that could stray outside at run time is replaced with one that cannot.
double bind_tunable_in(lua_State *L, int index, const char *name, double low, double high);
