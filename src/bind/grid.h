// Grids in Lua. A grid's user value is the field that it was sampled from, or the name of the step since.
#pragma once

#include "bind/bind.h"
#include "grid/grid.h"

extern const BindClass GRID_CLASS; // owns a Grid

// Pushes a grid object and returns its empty slot. `step`, such as "blur", is why the grid has no field.
void **bind_new_grid(lua_State *L, const char *step);
// To be called on changing the samples of the grid at `index`.
void bind_grid_forget(lua_State *L, int index, const char *step);
