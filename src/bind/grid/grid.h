// Grids in Lua. A grid's user value records how it was made; see recipe.h.
#pragma once

#include "bind/core/bind.h"
#include "grid/grid.h"

extern const BindClass GRID_CLASS; // owns a Grid

// Pushes a grid object and returns its empty slot. `step`, such as "blur", is why the grid has no field.
void **bind_new_grid(lua_State *L, const char *step);
// The same, for a grid made from the one at the absolute index `source`: if that has forgotten already, its
// step is kept.
void **bind_derive_grid(lua_State *L, int source, const char *step);
// To be called on changing the samples of the grid at `index`.
void bind_grid_forget(lua_State *L, int index, const char *step);

// The parts of bind_open_grid.
extern const luaL_Reg GRID_STATISTICS_METHODS[], GRID_FILTER_METHODS[], GRID_GROUND_METHODS[];
void bind_open_grid_class(lua_State *L);
void bind_open_grid_arithmetic(lua_State *L);
void bind_open_scatter(lua_State *L);
void bind_open_blue_noise(lua_State *L);
// Pushes an object that will own a block from base/memory.h, and returns its empty slot.
void **bind_new_block(lua_State *L);
