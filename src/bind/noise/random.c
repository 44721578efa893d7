// The bindings of nb.seed, index hashing and the generator.
#include "bind/noise/random.h"

#include <math.h>

#include "base/cancel.h"
#include "base/limits.h"
#include "base/memory.h"
#include "bind/grid/grid.h"
#include "bind/modules.h"
#include "bind/noise/seeds.h"
#include "noise/random.h"

static lua_Integer whole_number(lua_State *L, int index, const char *name) {
    return bind_integer_in(L, index, name, LUA_MININTEGER, LUA_MAXINTEGER);
}

static int hash(lua_State *L) {
    uint32_t seed = bind_seed(L, 1, "the seed");
    int64_t indices[3] = {0};
    for (int i = 0; i < 3; i++)
        if (i == 0 || !lua_isnoneornil(L, i + 2))
            indices[i] = whole_number(L, i + 2, "each index of nb.hash");
    if (lua_gettop(L) > 4) bind_error(L, "nb.hash takes a seed and at most three indices");
    lua_pushnumber(L, random_hash(seed, indices));
    return 1;
}

static int derive_seed(lua_State *L) {
    uint32_t seed = bind_open_seed(L, 1, "the seed");
    lua_settop(L, lua_isnoneornil(L, 2) ? 1 : 2);
    if (lua_gettop(L) == 2)
        bind_combine_seeds(L, SEED_DERIVE);
    else if (!bind_test(L, 1, &SEED_CLASS))
        lua_pushinteger(L, seed);
    return 1;
}

static int new_random(lua_State *L) {
    uint32_t seed = lua_isnoneornil(L, 1) ? 1 : bind_seed(L, 1, "the seed");
    void **slot = bind_new(L, &RANDOM_CLASS);
    Error error;
    Random *random = *slot = memory_alloc(1, sizeof *random, &error);
    if (!random) return bind_fail(L, &error);
    random->state = seed;
    return 1;
}

static int draw(lua_State *L) {
    Random *random = bind_check(L, 1, &RANDOM_CLASS);
    if (lua_gettop(L) > 1)
        bind_error(L, "a generator takes no arguments; use :integer(low, high) or :range(low, high)");
    lua_pushnumber(L, random_draw(random));
    return 1;
}

static int range(lua_State *L) {
    Random *random = bind_check(L, 1, &RANDOM_CLASS);
    double low = bind_number(L, 2, "low"), high = bind_number(L, 3, "high");
    lua_pushnumber(L, low + (high - low) * random_draw(random));
    return 1;
}

static int grid(lua_State *L) {
    Random *random = bind_check(L, 1, &RANDOM_CLASS);
    int size[2];
    option_size(L, 2, "the size", &(Option){.low = 1, .high = LIMIT_SIDE}, size);
    double low = bind_number_in(L, 3, "low", -FLT_MAX, FLT_MAX),
           high = bind_number_in(L, 4, "high", -FLT_MAX, FLT_MAX);
    void **slot = bind_new_grid(L, "Random:grid");
    Error error;
    Grid *drawn = *slot = grid_new(size[0], size[1], &error);
    if (!drawn) return bind_fail(L, &error);
    for (int j = 0; j < drawn->height; j++) {
        for (int i = 0; i < drawn->width; i++)
            grid_row(drawn, j)[i] = (float)(low + (high - low) * random_draw(random));
        if (!cancel_poll(&error)) return bind_fail(L, &error);
    }
    return 1;
}

static int integer(lua_State *L) {
    Random *random = bind_check(L, 1, &RANDOM_CLASS);
    lua_Integer low = whole_number(L, 2, "low"), high = whole_number(L, 3, "high");
    if (high < low)
        bind_error(L, "there is no whole number from %lld up to %lld", (long long)low, (long long)high);
    uint64_t span = (uint64_t)high - (uint64_t)low;
    if (span > UINT32_MAX) bind_error(L, "one draw can choose among at most 2^32 whole numbers");
    lua_pushinteger(L, low + random_below(random, span + 1));
    return 1;
}

static int normal(lua_State *L) {
    Random *random = bind_check(L, 1, &RANDOM_CLASS);
    double mean = lua_isnoneornil(L, 2) ? 0 : bind_number(L, 2, "the mean");
    double deviation = lua_isnoneornil(L, 3) ? 1 : bind_number_in(L, 3, "the deviation", 0, 1e300);
    lua_pushnumber(L, mean + deviation * random_normal(random));
    return 1;
}

static int pick(lua_State *L) {
    Random *random = bind_check(L, 1, &RANDOM_CLASS);
    int count = bind_list(L, 2, "what to pick from");
    if (count == 0) bind_error(L, "there is nothing to pick from an empty list");
    lua_rawgeti(L, 2, random_below(random, count) + 1);
    return 1;
}

static int shuffle(lua_State *L) {
    Random *random = bind_check(L, 1, &RANDOM_CLASS);
    for (int last = bind_list(L, 2, "what to shuffle"); last > 1; last--) {
        lua_Integer other = random_below(random, last) + 1;
        if (lua_rawgeti(L, 2, last) == LUA_TNIL) bind_error(L, "the list to shuffle has no item %d", last);
        if (lua_rawgeti(L, 2, other) == LUA_TNIL)
            bind_error(L, "the list to shuffle has no item %d", (int)other);
        lua_rawseti(L, 2, last);
        lua_rawseti(L, 2, other);
    }
    lua_settop(L, 2);
    return 1;
}

static const luaL_Reg METHODS[] = {{"range", range}, {"integer", integer}, {"normal", normal},
                                   {"pick", pick},   {"shuffle", shuffle}, {"grid", grid},
                                   {NULL, NULL}};
static const luaL_Reg METAMETHODS[] = {{"__call", draw}, {NULL, NULL}};
const BindClass RANDOM_CLASS = {"random", METHODS, METAMETHODS, memory_free};

void bind_open_random(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"random", new_random}, {"hash", hash}, {"seed", derive_seed}, {NULL, NULL}};
    bind_class(L, &RANDOM_CLASS);
    luaL_setfuncs(L, functions, 0);
}
