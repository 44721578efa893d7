// The binding of nb.scatter.
#include "grid/scatter.h"

#include <string.h>

#include "base/limits.h"
#include "bind/field/field.h"
#include "bind/grid/grid.h"
#include "bind/noise/seeds.h"
#include "grid/surface.h"

typedef struct {
    ScatterSettings settings;
    int mask; // where it is on the stack, or 0
} Request;

#define SETTING(name) offsetof(Request, settings.name)

static const Option OPTIONS[] = {
    {"radius", option_double, SETTING(radius), .low = 1e-15, .high = LIMIT_COORDINATE, .required = true},
    {"from", option_pair, SETTING(from), .low = -LIMIT_COORDINATE, .high = LIMIT_COORDINATE},
    {"to", option_pair, SETTING(to), .low = -LIMIT_COORDINATE, .high = LIMIT_COORDINATE},
    {"seed", option_seed, SETTING(seed)},
    {"mask", option_slot, offsetof(Request, mask)},
    {NULL},
};
enum { GIVEN_FROM = 1 << 1, GIVEN_TO = 1 << 2 };

static const double *field_chances(lua_State *L, Field *field, const Scatter *scatter) {
    size_t count = scatter->count;
    double *xs = bind_scratch(L, count, 3 * sizeof *xs), *ys = xs + count;
    for (size_t i = 0; i < count; i++) xs[i] = scatter->points[i][0], ys[i] = scatter->points[i][1];
    return bind_sample_points(L, field, (const double *[]){xs, ys, ys + count, ys + count}, scatter->count);
}

static int scatter(lua_State *L) {
    Request request = {{.to = {1, 1}}};
    uint64_t given = options_read(L, 1, "nb.scatter", OPTIONS, &request);
    Field *field = request.mask ? bind_test(L, request.mask, &FIELD_CLASS) : NULL;
    Grid *grid = request.mask ? bind_test(L, request.mask, &GRID_CLASS) : NULL;
    if (request.mask && !field && !grid)
        bind_refuse(L, request.mask, "nb.scatter: mask", "a field or a grid");
    if (grid && !(given & GIVEN_FROM)) memcpy(request.settings.from, grid->from, sizeof grid->from);
    if (grid && !(given & GIVEN_TO)) memcpy(request.settings.to, grid->to, sizeof grid->to);

    void **slot = bind_new_block(L);
    Error error;
    const Scatter *found = *slot = scatter_new(&request.settings, &error);
    if (!found) return bind_fail(L, &error);
    const double *chances = field ? field_chances(L, field, found) : NULL;
    Surface surface = {.grid = grid, .range = {0, 1}};
    lua_newtable(L);
    for (int i = 0, kept = 0; i < found->count; i++) {
        double chance = field ? chances[i] : grid ? surface_at(&surface, found->points[i]) : 1;
        if (!scatter_keeps(&request.settings, i, chance)) continue;
        bind_push_numbers(L, found->points[i], 2);
        lua_rawseti(L, -2, ++kept);
    }
    return 1;
}

void bind_open_scatter(lua_State *L) {
    lua_pushcfunction(L, scatter);
    lua_setfield(L, -2, "scatter");
}
