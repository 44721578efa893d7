// The grid's methods that work the land: erosion, drainage, and filling voids.
#include "grid/erosion/erosion.h"
#include "base/limits.h"
#include "bind/files/codecs.h"
#include "bind/grid/grid.h"
#include "bind/noise/seeds.h"
#include "grid/erosion/drainage.h"
#include "grid/erosion/thermal.h"
#include "grid/stats.h"
#include "grid/tiling.h"
#include "grid/voids.h"

#define ANY_LENGTH .low = 1e-12, .high = LIMIT_COORDINATE

// All of these wrap only where the first sample follows the last, so a repeated edge is left off for the
// work.
typedef struct {
    const Grid *original;
    void **slot; // of the result, which is on top of the stack
    Grid *open;  // a copy without the repeated edges, if there are any
    Error error;
} Work;

// Gives the grid to work on. Nothing may raise an error between this and end_work.
static const Grid *begin_work(lua_State *L, Work *work, const char *step) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    *work = (Work){grid, bind_derive_grid(L, 1, step)};
    if (!grid->repeats_edge[0] && !grid->repeats_edge[1]) return grid;
    if (!(work->open = tiling_drop_edges(grid, &work->error))) bind_fail(L, &work->error);
    return work->open;
}

static int end_work(lua_State *L, Work *work, Grid *result) {
    bool restores = work->open && result;
    grid_free(work->open);
    *work->slot = restores ? tiling_restore_edges(result, work->original, &work->error) : result;
    if (restores) grid_free(result);
    return *work->slot ? 1 : bind_fail(L, &work->error);
}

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
    bind_check(L, 1, &GRID_CLASS);
    Erosion erosion = EROSION_DEFAULTS;
    options_read(L, 2, "grid:erode", options, &erosion);
    double carried_out;
    Work work;
    end_work(L, &work, grid_erode(begin_work(L, &work, "erode"), &erosion, &carried_out, &work.error));
    lua_pushnumber(L, carried_out);
    return 2;
}

static int erode_thermal(lua_State *L) {
    static const Option options[] = {
        {"angle", option_double, offsetof(Thermal, angle), .low = 1, .high = 89},
        {"reach", option_double, offsetof(Thermal, reach), ANY_LENGTH},
        {NULL},
    };
    bind_check(L, 1, &GRID_CLASS);
    Thermal thermal = {.angle = 35};
    options_read(L, 2, "grid:erode_thermal", options, &thermal);
    Work work;
    return end_work(L, &work,
                    grid_erode_thermal(begin_work(L, &work, "erode_thermal"), &thermal, &work.error));
}

static int drain(lua_State *L, const char *step, Grid *(*method)(const Grid *, float, Error *)) {
    bind_check(L, 1, &GRID_CLASS);
    float sea_level = -INFINITY;
    options_read(L, 2, step, (const Option[]){{"sea_level", option_float}, {NULL}}, &sea_level);
    Work work;
    return end_work(L, &work, method(begin_work(L, &work, step), sea_level, &work.error));
}

static int fill_sinks(lua_State *L) { return drain(L, "fill_sinks", grid_fill_sinks); }
static int flow(lua_State *L) { return drain(L, "flow", grid_flow); }

static int fill_voids(lua_State *L) {
    Work work;
    end_work(L, &work, grid_fill_voids(begin_work(L, &work, "fill_voids"), &work.error));
    lua_pushinteger(L, (lua_Integer)grid_stats(work.original).voids);
    return 2;
}

void bind_open_erosion(lua_State *L) {
    static const luaL_Reg methods[] = {{"erode", erode},           {"erode_thermal", erode_thermal},
                                       {"fill_sinks", fill_sinks}, {"flow", flow},
                                       {"fill_voids", fill_voids}, {NULL, NULL}};
    bind_add_methods(L, &GRID_CLASS, methods);
}
