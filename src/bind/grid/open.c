// Gathers the bindings for grids.
#include "bind/grid/grid.h"
#include "bind/grid/recipe.h"
#include "bind/modules.h"

void bind_open_grid(lua_State *L) {
    bind_open_grid_class(L);
    bind_add_methods(L, &GRID_CLASS, GRID_STATISTICS_METHODS);
    bind_add_methods(L, &GRID_CLASS, GRID_FILTER_METHODS);
    bind_add_methods(L, &GRID_CLASS, GRID_GROUND_METHODS);
    bind_add_methods(L, &GRID_CLASS, (luaL_Reg[]){{"field", bind_grid_field}, {NULL, NULL}});
    bind_open_grid_arithmetic(L);
    bind_open_scatter(L);
    bind_open_blue_noise(L);
}
