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
    if (work->slices > 1)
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

int fastnoise_prepare(lua_State *L) {
    int side = (int)number_at(L, "side", 0), slices = (int)number_at(L, "slices", 1);
    int octaves = (int)number_at(L, "octaves", 1);
    double warp = number_at(L, "warp", 0);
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
    size_t bytes = sizeof(Work) + sizeof(float) * side * side * slices;
    Work *work = aligned_alloc(64, (bytes + 63) / 64 * 64); // lasts as long as the process
    if (!work) abort();
    *work = (Work){node, side, slices, (float)(number_at(L, "cells", 1) / (side - 1))};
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
