// The class of grids: making one, and reading and changing its samples.
#include "bind/grid/grid.h"

#include "base/cancel.h"
#include "base/limits.h"
#include "base/memory.h"
#include "bind/core/options.h"
#include "bind/field/field.h"
#include "grid/tiling.h"
#include "image/seam.h"

static const BindClass BLOCK_CLASS = {"block", NULL, NULL, memory_free};

void **bind_new_block(lua_State *L) { return bind_new(L, &BLOCK_CLASS); }

void **bind_new_grid(lua_State *L, const char *step) {
    void **slot = bind_new(L, &GRID_CLASS);
    lua_pushstring(L, step);
    lua_setiuservalue(L, -2, 1);
    return slot;
}

void **bind_derive_grid(lua_State *L, int source, const char *step) {
    void **slot = bind_new_grid(L, step);
    if (lua_getiuservalue(L, source, 1) == LUA_TSTRING)
        lua_setiuservalue(L, -2, 1);
    else
        lua_pop(L, 1);
    return slot;
}

void bind_grid_forget(lua_State *L, int index, const char *step) {
    index = lua_absindex(L, index);
    if (lua_getiuservalue(L, index, 1) != LUA_TSTRING) {
        lua_pushstring(L, step);
        lua_setiuservalue(L, index, 1);
    }
    lua_pop(L, 1);
}

// Any number will do, since NaN marks a void.
static float read_sample(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TNUMBER) bind_refuse(L, index, name, "a number");
    return (float)lua_tonumber(L, index);
}

typedef struct {
    float value;
    double from[2], to[2];
} NewGrid;

static int new_grid(lua_State *L) {
    static const Option options[] = {
        {"value", option_float, offsetof(NewGrid, value)},
        {"from", option_pair, offsetof(NewGrid, from), .low = -LIMIT_COORDINATE, .high = LIMIT_COORDINATE},
        {"to", option_pair, offsetof(NewGrid, to), .low = -LIMIT_COORDINATE, .high = LIMIT_COORDINATE},
        {NULL},
    };
    int width = (int)bind_integer_in(L, 1, "a grid's width", 1, LIMIT_SIDE);
    int height = lua_isnoneornil(L, 2) ? width : (int)bind_integer_in(L, 2, "a grid's height", 1, LIMIT_SIDE);
    NewGrid wanted = {.to = {1, 1}};
    enum { GIVEN_EXTENT = 1 << 1 | 1 << 2 };
    uint64_t given = options_read(L, 3, "nb.grid.new", options, &wanted);
    void **slot = bind_new_grid(L, "nb.grid.new");
    Error error;
    Grid *grid = *slot = grid_new(width, height, &error);
    if (!grid) return bind_fail(L, &error);
    for (int axis = 0; axis < 2; axis++)
        grid->from[axis] = wanted.from[axis], grid->to[axis] = wanted.to[axis];
    if (given & GIVEN_EXTENT) grid->units = GRID_UNITS_GIVEN;
    for (size_t i = 0; i < grid_count(grid); i++) grid->values[i] = wanted.value;
    return 1;
}

static int size(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    lua_pushinteger(L, grid->width);
    lua_pushinteger(L, grid->height);
    return 2;
}

static int extent(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    bind_push_numbers(L, grid->from, 2);
    bind_push_numbers(L, grid->to, 2);
    return 2;
}

static int position(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    double i = bind_coordinate(L, 2, "the column"), j = bind_coordinate(L, 3, "the row");
    lua_pushnumber(L, grid_position(grid, 0, i));
    lua_pushnumber(L, grid_position(grid, 1, j));
    return 2;
}

static float *sample_at(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    lua_Integer column = bind_integer_in(L, 2, "the column", 0, grid->width - 1);
    return grid_row(grid, (int)bind_integer_in(L, 3, "the row", 0, grid->height - 1)) + column;
}

static int get(lua_State *L) {
    bind_hint_at_extra(L, 4, "get takes a column and a row");
    lua_pushnumber(L, *sample_at(L));
    return 1;
}

static int set(lua_State *L) {
    float *sample = sample_at(L);
    Grid *grid = bind_check(L, 1, &GRID_CLASS);
    float value = read_sample(L, 4, "the value");
    bind_will_change(L, 1);
    *sample = value;
    for (int axis = 0; axis < 2; axis++) {
        lua_Integer index = lua_tointeger(L, 2 + axis);
        if (index == 0 || index == (axis ? grid->height : grid->width) - 1) tiling_forget(grid, axis);
    }
    bind_grid_forget(L, 1, "set");
    return 0;
}

static int values(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    int count = (int)grid_count(grid);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, grid->values[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int copy(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    void **slot = bind_new(L, &GRID_CLASS);
    lua_getiuservalue(L, 1, 1);
    lua_setiuservalue(L, -2, 1);
    Error error;
    *slot = grid_copy(grid, &error);
    return *slot ? 1 : bind_fail(L, &error);
}

// A function that is told the column and the row may treat the edges unlike, so then the seam is measured.
static void check_mapped_tiling(lua_State *L, int function, Grid *mapped) {
    const double seamless = 2;
    lua_Debug about;
    lua_pushvalue(L, function);
    lua_getinfo(L, ">u", &about);
    for (int axis = 0; axis < 2 && (about.nparams > 1 || about.isvararg); axis++)
        if (grid_period(mapped, axis) && grid_seam(mapped, axis) > (mapped->tiles[axis] ? seamless : 1e-3))
            tiling_forget(mapped, axis);
}

static int map(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    if (!lua_isfunction(L, 2)) bind_refuse(L, 2, "the argument of map", "a function");
    void **slot = bind_derive_grid(L, 1, "map");
    Error error;
    Grid *mapped = *slot = grid_like(grid, &error);
    if (!mapped) return bind_fail(L, &error);
    for (int j = 0; j < grid->height; j++) {
        for (int i = 0; i < grid->width; i++) {
            lua_pushvalue(L, 2);
            lua_pushnumber(L, grid_row(grid, j)[i]);
            lua_pushinteger(L, i);
            lua_pushinteger(L, j);
            lua_call(L, 3, 1);
            grid_row(mapped, j)[i] = read_sample(L, -1, "what the function of map returns");
            lua_pop(L, 1);
        }
        if (!cancel_poll(&error)) return bind_fail(L, &error);
    }
    check_mapped_tiling(L, 2, mapped);
    return 1;
}

static int describe(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    lua_pushfstring(L, "grid (%d x %d)", grid->width, grid->height);
    return 1;
}

static void release(void *grid) { grid_free(grid); }

static const luaL_Reg METHODS[] = {{"size", size}, {"extent", extent}, {"position", position},
                                   {"get", get},   {"set", set},       {"values", values},
                                   {"copy", copy}, {"map", map},       {NULL, NULL}};
static const luaL_Reg METAMETHODS[] = {{"__tostring", describe}, {NULL, NULL}};
const BindClass GRID_CLASS = {"grid", METHODS, METAMETHODS, release};

void bind_open_grid_class(lua_State *L) {
    bind_class(L, &BLOCK_CLASS);
    bind_class(L, &GRID_CLASS);
    luaL_getsubtable(L, -1, "grid");
    lua_pushcfunction(L, new_grid);
    lua_setfield(L, -2, "new");
    lua_pop(L, 1);
}
