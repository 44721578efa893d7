// Runs bench.lua with noisebox's bindings and its peers in one process: bench_noise [SIMD [ROWS [quick]]].
// ROWS is Lua patterns for their names, parted by |.
#include <lualib.h>
#include <stb/stb_perlin.h>
#include <stdio.h>

#include "base/cpu.h"
#include "base/parallel.h"
#include "bind/modules.h"
#include "fastnoise.h"

static int choose_simd(lua_State *L) {
    Error error;
    if (!cpu_choose_level(luaL_checkoption(L, 1, CPU_LEVEL_NAMES[cpu_best_level()], CPU_LEVEL_NAMES), &error))
        return luaL_error(L, "%s", error.message);
    lua_pushstring(L, CPU_LEVEL_NAMES[cpu_level()]);
    return 1;
}

static int choose_threads(lua_State *L) {
    parallel_set_workers((int)luaL_checkinteger(L, 1));
    return 0;
}

// Given a side and a number of octaves.
static int fill_with_stb(lua_State *L) {
    int side = (int)luaL_checkinteger(L, 1), octaves = (int)luaL_checkinteger(L, 2);
    float sum = 0, step = 4.0F / (float)side;
    for (int j = 0; j < side; j++)
        for (int i = 0; i < side; i++)
            sum += octaves == 1 ? stb_perlin_noise3(step * i, step * j, 0, 0, 0, 0)
                                : stb_perlin_fbm_noise3(step * i, step * j, 0, 2, 0.5F, octaves);
    lua_pushnumber(L, sum);
    return 1;
}

int main(int argc, char **argv) {
    static const luaL_Reg bench[] = {{"simd", choose_simd},
                                     {"threads", choose_threads},
                                     {"stb", fill_with_stb},
                                     {"fastnoise", fastnoise_prepare},
                                     {NULL, NULL}};
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    int status = luaL_loadfile(L, BENCH_FOLDER "/bench.lua");
    if (status == LUA_OK) {
        luaL_requiref(L, "noisebox.native", bind_open_native, false);
        luaL_newlib(L, bench);
        lua_pushliteral(L, BENCH_FOLDER);
        for (int i = 1; i < argc; i++) lua_pushstring(L, argv[i]);
        status = lua_pcall(L, argc + 2, 0, 0);
    }
    if (status != LUA_OK) fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return status != LUA_OK;
}
