// The binding of nb.grid.blue_noise.
#include "noise/blue_noise.h"

#include "bind/grid/grid.h"
#include "bind/noise/seeds.h"

typedef struct {
    int size[2];
    uint32_t seed;
} Request;

static const Option OPTIONS[] = {
    {"size", option_size, offsetof(Request, size), .low = 1, .high = BLUE_NOISE_MAX_SIDE},
    {"seed", option_seed, offsetof(Request, seed)},
    {NULL},
};

static int blue_noise(lua_State *L) {
    Request request = {{64, 64}};
    options_read(L, 1, "grid.blue_noise", OPTIONS, &request);
    void **slot = bind_new_grid(L, "nb.grid.blue_noise");
    Error error;
    Grid *grid = *slot = grid_new(request.size[0], request.size[1], &error);
    if (!grid || !blue_noise_fill(grid->width, grid->height, request.seed, grid->values, &error))
        return bind_fail(L, &error);
    for (int axis = 0; axis < 2; axis++) {
        grid->tiles[axis] = true;
        grid->to[axis] = (request.size[axis] - 1.0) / request.size[axis]; // so that it repeats every 1
    }
    return 1;
}

void bind_open_blue_noise(lua_State *L) {
    luaL_getsubtable(L, -1, "grid");
    lua_pushcfunction(L, blue_noise);
    lua_setfield(L, -2, "blue_noise");
    lua_pop(L, 1);
}
