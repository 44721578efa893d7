// The measures of a grid that a volume has too. Each reads a method's arguments, from the second on.
#pragma once

#include "bind/core/bind.h"
#include "grid/grid.h"

// These push their results, and return how many there are.
int bind_stats(lua_State *L, const Grid *grid);
int bind_histogram(lua_State *L, const Grid *grid);
int bind_quantile(lua_State *L, const Grid *grid);
int bind_push_checksum(lua_State *L, uint64_t checksum);

// Pushes the list of regions, and fills in the labels.
void bind_push_regions(lua_State *L, const float *values, const int size[3], int dimensions, float *labels);
