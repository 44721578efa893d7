// Meshes in Lua: the class, and what the files that bind its builders share.
#pragma once

#include "bind/core/options.h"
#include "mesh/mesh.h"

extern const BindClass MESH_CLASS; // owns a Mesh

// Reads position, rotation and scale into a Placement.
extern const Option PLACEMENT_OPTIONS[];

// Puts a builder's result into the slot of the object on top of the stack, or raises its error. Returns 1.
int bind_mesh_result(lua_State *L, void **slot, Mesh *mesh, const Error *error);

// A Vec3 or a double[2], from a list or from one number for every axis; each within the option's range.
OptionReader option_per_axis, option_per_side;

// Each adds functions to nb.mesh, which is on top of the stack.
void bind_mesh_terrain(lua_State *L);
void bind_mesh_shapes(lua_State *L);
void bind_mesh_surface(lua_State *L);
// nb.mesh.new and nb.mesh.merge.
int bind_mesh_from_lists(lua_State *L);
int bind_mesh_merge(lua_State *L);
// Adds paint to the class of meshes.
void bind_mesh_paint(lua_State *L);

// Adds displace to the class of meshes.
void bind_mesh_displace(lua_State *L);
// Adds contours and curvature to the class of grids.
void bind_grid_contours(lua_State *L);
