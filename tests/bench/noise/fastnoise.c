#include "fastnoise.h"

#ifdef HAVE_FASTNOISE
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "base/cpu.h"

#include <FastNoise/FastNoise_C.h>

// FastSIMD's masks for SSE2, AVX2 and AVX-512.
static const unsigned FEATURE_SETS[] = {0x0E, 0x3FE, 0x3FFE};

typedef struct {
    void *node;
    int side, slices;
    float step;
    bool is_tile;
    int point_count;
    float *axes[3]; // of scattered points; the last is NULL in two dimensions
    _Alignas(64) float values[];
} Work;

static void *new_node(const char *name, void *source) {
    int id = 0;
    while (id < fnGetMetadataCount() && strcmp(fnGetMetadataName(id), name) != 0) id++;
    void *node = fnNewFromMetadata(id, FEATURE_SETS[cpu_level()]);
    if (!node || fnGetActiveFeatureSet(node) != FEATURE_SETS[cpu_level()]) abort();
    if (source && !fnSetNodeLookup(node, 0, source)) abort();
    return node;
}

static int variable(const void *node, const char *name) {
    int id = fnGetMetadataID(node);
    for (int i = 0; i < fnGetMetadataVariableCount(id); i++)
        if (strcmp(fnGetMetadataVariableName(id, i), name) == 0) return i;
    abort();
}

static void *unit_scale(void *node) {
    fnSetVariableFloat(node, variable(node, "Feature Scale"), 1);
    return node;
}

static int run(lua_State *L) {
    Work *work = lua_touserdata(L, lua_upvalueindex(1));
    int side = work->side;
    float step = work->step;
    float *const *axes = work->axes;
    if (axes[2])
        fnGenPositionArray3D(work->node, work->values, work->point_count, axes[0], axes[1], axes[2], 0, 0, 0,
                             7, NULL);
    else if (axes[0])
        fnGenPositionArray2D(work->node, work->values, work->point_count, axes[0], axes[1], 0, 0, 7, NULL);
    else if (work->is_tile)
        fnGenTileable2D(work->node, work->values, side, side, step, step, 7, NULL);
    else if (work->slices > 1)
        fnGenUniformGrid3D(work->node, work->values, 0, 0, 0, side, side, work->slices, step, step, step, 7,
                           NULL);
    else
        fnGenUniformGrid2D(work->node, work->values, 0, 0, side, side, step, step, 7, NULL);
    return 0;
}

static double number_at(lua_State *L, const char *key, double fallback) {
    lua_getfield(L, 1, key);
    return luaL_optnumber(L, -1, fallback);
}

// These blocks last as long as the process.
static void *new_block(size_t bytes) {
    void *block = aligned_alloc(64, (bytes + 63) / 64 * 64);
    if (!block) abort();
    return block;
}

static void copy_points(lua_State *L, Work *work) {
    if (lua_getfield(L, 1, "points") != LUA_TTABLE) return;
    for (int axis = 0; axis < 3 && lua_rawgeti(L, -1, axis + 1) == LUA_TTABLE; axis++, lua_pop(L, 1)) {
        work->point_count = (int)lua_rawlen(L, -1);
        work->axes[axis] = new_block(sizeof(float) * work->point_count);
        for (int i = 0; i < work->point_count; i++, lua_pop(L, 1)) {
            lua_rawgeti(L, -1, i + 1);
            work->axes[axis][i] = (float)lua_tonumber(L, -1);
        }
    }
}

int fastnoise_prepare(lua_State *L) {
    int side = (int)number_at(L, "side", 0), slices = (int)number_at(L, "slices", 1);
    int octaves = (int)number_at(L, "octaves", 1);
    double warp = number_at(L, "warp", 0), turn = number_at(L, "turn", 0);
    lua_getfield(L, 1, "node");
    void *node = unit_scale(new_node(luaL_checkstring(L, -1), NULL));
    if (octaves > 1) {
        node = new_node("FractalFBm", node);
        fnSetVariableIntEnum(node, variable(node, "Octaves"), octaves);
    }
    if (warp > 0) {
        node = unit_scale(new_node("DomainWarpGradient", node));
        fnSetHybridFloat(node, 0, (float)warp);
    }
    if (turn > 0) {
        node = new_node("DomainRotate", node);
        fnSetVariableFloat(node, variable(node, "Yaw"), (float)turn);
    }
    Work *work = new_block(sizeof(Work) + sizeof(float) * (size_t)number_at(L, "samples", 0));
    double tile = number_at(L, "tile", 0); // the cells round a tile
    *work = (Work){node, side, slices, (float)((tile > 0 ? tile : number_at(L, "cells", 1)) / (side - 1)),
                   tile > 0};
    copy_points(L, work);
    lua_pushlightuserdata(L, work);
    lua_pushcclosure(L, run, 1);
    return 1;
}
#else
int fastnoise_prepare(lua_State *L) {
    (void)L;
    return 0;
}
#endif
