// How a grid came from fields, so that it can be made again elsewhere: beyond its edges, as a tile, or with
// more samples. A grid's user value is an origin if it was sampled, a recipe if local steps such as
// arithmetic made it from such grids, and otherwise the name of the step that made it forget.
#pragma once

#include "bind/core/bind.h"
#include "field/evaluate/sample.h"
#include "grid/border.h"

// Owns a Sampling, and its user value is the field. Scripts never see one.
extern const BindClass ORIGIN_CLASS;
// Pushes a grid of the field at the absolute index `field`. The window may reach outside the whole.
Grid *bind_push_sampled(lua_State *L, int field, const Sampling *sampling);

// Records that the grid on top of the stack is what `again` gives for the first `count` values on the stack,
// which are grids, fields, numbers, strings or nil. Does nothing unless each of those grids can be made
// again.
void bind_remember_step(lua_State *L, lua_CFunction again, int count, bool looks_at_neighbours);
// grid:field(): the field, or nil and the name of the step that left the grid without one.
int bind_grid_field(lua_State *L);

// How the first field behind the grid at `index` was sampled. False if the grid cannot be made again.
bool bind_sampling_behind(lua_State *L, int index, Sampling *sampling);
// Pushes another window on the same lattice, counted from that grid's first sample.
Grid *bind_push_window(lua_State *L, int index, const int window[4]);
// The grid at the absolute `index`, with what is known up to `margin` samples outside it. Leaves objects on
// the stack.
Border bind_border(lua_State *L, int index, int margin, bool with_corners);

// The codecs `remake` and `lattice_steps`.
int bind_remake(lua_State *L);
int bind_lattice_steps(lua_State *L);
