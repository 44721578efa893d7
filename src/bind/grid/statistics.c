// The bindings that measure a grid.
#include "bind/grid/statistics.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "bind/core/options.h"
#include "bind/grid/grid.h"
#include "grid/regions.h"
#include "grid/stats.h"

enum { MOST_BINS = 65536 };

static void set_number(lua_State *L, const char *key, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

static void set_count(lua_State *L, const char *key, size_t count) {
    lua_pushinteger(L, (lua_Integer)count);
    lua_setfield(L, -2, key);
}

int bind_stats(lua_State *L, const Grid *grid) {
    GridStats found = grid_stats(grid);
    lua_createtable(L, 0, 6);
    set_number(L, "min", found.min);
    set_number(L, "max", found.max);
    set_number(L, "mean", found.mean);
    set_number(L, "std", found.deviation);
    set_count(L, "count", found.count);
    set_count(L, "voids", found.voids);
    return 1;
}

typedef struct {
    int bins;
    double range[2];
} Binning;

int bind_histogram(lua_State *L, const Grid *grid) {
    static const Option options[] = {
        {"bins", option_integer, offsetof(Binning, bins), .low = 1, .high = MOST_BINS},
        {"range", option_pair, offsetof(Binning, range), .low = -FLT_MAX, .high = FLT_MAX},
        {NULL},
    };
    Binning binning = {32, {NAN, NAN}};
    if (lua_type(L, 2) == LUA_TNUMBER)
        binning.bins = (int)bind_integer_in(L, 2, "the number of bins", 1, MOST_BINS);
    else
        options_read(L, 2, "histogram", options, &binning);
    if (binning.range[0] > binning.range[1])
        bind_error(L, "histogram: range must be {low, high}, in that order");
    if (isnan(binning.range[0])) {
        GridStats found = grid_stats(grid);
        binning = (Binning){binning.bins, {found.min, found.max}};
    }
    int *counts = bind_scratch(L, binning.bins, sizeof *counts);
    grid_histogram(grid, binning.range[0], binning.range[1], binning.bins, counts);
    bind_push_integers(L, counts, binning.bins);
    lua_pushnumber(L, binning.range[0]);
    lua_pushnumber(L, binning.range[1]);
    return 3;
}

int bind_quantile(lua_State *L, const Grid *grid) {
    double level = grid_quantile(grid, bind_number_in(L, 2, "the share", 0, 1));
    if (isnan(level))
        bind_error(L, "this %s has no quantiles, since every sample is a void", bind_type_name(L, 1));
    lua_pushnumber(L, level);
    return 1;
}

static int correlation(lua_State *L) {
    const Grid *a = bind_check(L, 1, &GRID_CLASS), *b = bind_check(L, 2, &GRID_CLASS);
    Error error;
    if (!grid_same_size(a, b, &error)) return bind_fail(L, &error);
    lua_pushnumber(L, grid_correlation(a, b));
    return 1;
}

int bind_push_checksum(lua_State *L, uint64_t checksum) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, checksum);
    lua_pushstring(L, digits);
    return 1;
}

static void push_region(lua_State *L, const int size[3], int dimensions, const Region *region) {
    int bounds[6];
    bool touches_edge = false;
    for (int axis = 0; axis < dimensions; axis++) {
        bounds[axis] = region->first[axis];
        bounds[dimensions + axis] = region->last[axis] - region->first[axis] + 1;
        touches_edge |= region->first[axis] == 0 || region->last[axis] == size[axis] - 1;
    }
    lua_createtable(L, 0, 4);
    set_count(L, "size", region->size);
    bind_push_numbers(L, region->center, dimensions);
    lua_setfield(L, -2, "center");
    bind_push_integers(L, bounds, 2 * dimensions);
    lua_setfield(L, -2, "bounds");
    lua_pushboolean(L, touches_edge);
    lua_setfield(L, -2, "touches_edge");
}

void bind_push_regions(lua_State *L, const float *values, const int size[3], int dimensions, float *labels) {
    static const Option options[] = {
        {"above", option_double, offsetof(RegionRule, above)},
        {"below", option_double, offsetof(RegionRule, below)},
        {"diagonal", option_boolean, offsetof(RegionRule, diagonal)},
        {NULL},
    };
    RegionRule rule = {-INFINITY, INFINITY};
    options_read(L, 2, "regions", options, &rule);
    if (isinf(rule.above) && isinf(rule.below)) rule.above = 0;
    void **list = bind_new_block(L);
    Error error;
    const Regions *found = *list = regions_find(values, size, rule, labels, &error);
    if (!found) bind_fail(L, &error);
    lua_createtable(L, found->count, 0);
    for (int i = 0; i < found->count; i++) {
        push_region(L, size, dimensions, &found->items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_remove(L, -2);
}

static int regions(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    lua_settop(L, 2);
    void **slot = bind_derive_grid(L, 1, "regions");
    Error error;
    Grid *labels = *slot = grid_like(grid, &error);
    if (!labels) return bind_fail(L, &error);
    labels->place.holds_other_values = true;
    bind_push_regions(L, grid->values, (int[]){grid->width, grid->height, 1}, 2, labels->values);
    return 2;
}

static int stats(lua_State *L) { return bind_stats(L, bind_check(L, 1, &GRID_CLASS)); }
static int histogram(lua_State *L) { return bind_histogram(L, bind_check(L, 1, &GRID_CLASS)); }
static int quantile(lua_State *L) { return bind_quantile(L, bind_check(L, 1, &GRID_CLASS)); }
static int checksum(lua_State *L) {
    return bind_push_checksum(L, grid_checksum(bind_check(L, 1, &GRID_CLASS)));
}

const luaL_Reg GRID_STATISTICS_METHODS[] = {
    {"stats", stats},       {"histogram", histogram}, {"quantile", quantile}, {"correlation", correlation},
    {"checksum", checksum}, {"regions", regions},     {NULL, NULL},
};
