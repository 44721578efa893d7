// The grid's methods that work the land: erosion, drainage, and filling voids.
#include "grid/erosion.h"
#include "base/limits.h"
#include "bind/codecs.h"
#include "bind/grid.h"
#include "bind/random.h"
#include "grid/drainage.h"
#include "grid/stats.h"
#include "grid/thermal.h"
#include "grid/voids.h"

#define ANY_LENGTH .low = 1e-12, .high = LIMIT_COORDINATE

static int erode(lua_State *L) {
    static const Option options[] = {
        {"seed", option_seed, offsetof(Erosion, seed)},
        {"strength", option_double, offsetof(Erosion, strength), .low = 0, .high = 10},
        {"spacing", option_double, offsetof(Erosion, spacing), ANY_LENGTH},
        {"deposition", option_double, offsetof(Erosion, deposition), .low = 0, .high = 1},
        {"angle", option_double, offsetof(Erosion, angle), .low = 1, .high = 90},
        {"sea_level", option_float, offsetof(Erosion, sea_level)},
        {"keep_sediment", option_boolean, offsetof(Erosion, keep_sediment)},
        {NULL},
    };
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    Erosion erosion = EROSION_DEFAULTS;
    options_read(L, 2, "grid:erode", options, &erosion);
    void **slot = bind_derive_grid(L, 1, "erode");
    double carried_out;
    Error error;
    if (!(*slot = grid_erode(grid, &erosion, &carried_out, &error))) return bind_fail(L, &error);
    lua_pushnumber(L, carried_out);
    return 2;
}

static int erode_thermal(lua_State *L) {
    static const Option options[] = {
        {"angle", option_double, offsetof(Thermal, angle), .low = 1, .high = 89},
        {"reach", option_double, offsetof(Thermal, reach), ANY_LENGTH},
        {NULL},
    };
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    Thermal thermal = {.angle = 35};
    options_read(L, 2, "grid:erode_thermal", options, &thermal);
    void **slot = bind_derive_grid(L, 1, "erode_thermal");
    Error error;
    return (*slot = grid_erode_thermal(grid, &thermal, &error)) ? 1 : bind_fail(L, &error);
}

static int drain(lua_State *L, const char *step, Grid *(*work)(const Grid *, float, Error *)) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    float sea_level = -INFINITY;
    options_read(L, 2, step, (const Option[]){{"sea_level", option_float}, {NULL}}, &sea_level);
    void **slot = bind_derive_grid(L, 1, step);
    Error error;
    return (*slot = work(grid, sea_level, &error)) ? 1 : bind_fail(L, &error);
}

static int fill_sinks(lua_State *L) { return drain(L, "fill_sinks", grid_fill_sinks); }
static int flow(lua_State *L) { return drain(L, "flow", grid_flow); }

static int fill_voids(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    void **slot = bind_derive_grid(L, 1, "fill_voids");
    Error error;
    if (!(*slot = grid_fill_voids(grid, &error))) return bind_fail(L, &error);
    lua_pushinteger(L, (lua_Integer)grid_stats(grid).voids);
    return 2;
}

void bind_open_erosion(lua_State *L) {
    static const luaL_Reg methods[] = {{"erode", erode},           {"erode_thermal", erode_thermal},
                                       {"fill_sinks", fill_sinks}, {"flow", flow},
                                       {"fill_voids", fill_voids}, {NULL, NULL}};
    bind_add_methods(L, &GRID_CLASS, methods);
}
