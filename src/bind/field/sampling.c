// The bindings that sample a field, and what a sampled grid remembers of that.
#include "bind/volume/sampling.h"
#include "base/limits.h"
#include "base/memory.h"
#include "bind/core/options.h"
#include "bind/field/field.h"
#include "bind/grid/grid.h"
#include "bind/grid/recipe.h"
#include "field/evaluate/repetition.h"

const BindClass ORIGIN_CLASS = {"origin", NULL, NULL, memory_free};
static const BindClass WORKSPACE_CLASS = {"workspace", NULL, NULL, sample_free_workspace};

static void option_window(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    if (bind_list(L, index, name) != 4) bind_error(L, "%s must be {column, row, width, height}", name);
    for (int i = 0; i < 4; i++) {
        lua_rawgeti(L, index, i + 1);
        ((int *)field)[i] =
            (int)bind_integer_in(L, -1, name, i < 2 ? 0 : 1, i < 2 ? SAMPLING_MAX_SIZE : LIMIT_SIDE);
        lua_pop(L, 1);
    }
}

static void option_whole_size(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    const Sampling *sampling = (const Sampling *)((char *)field - offsetof(Sampling, size));
    option_size(L, index, name,
                &(Option){.low = 1, .high = sampling->window[2] ? SAMPLING_MAX_SIZE : LIMIT_SIDE}, field);
}

#define COORDINATE .low = -LIMIT_COORDINATE, .high = LIMIT_COORDINATE

static const Option SAMPLE_OPTIONS[] = {
    {"from", option_pair, offsetof(Sampling, from), COORDINATE},
    {"to", option_pair, offsetof(Sampling, to), COORDINATE},
    {"z", option_double, offsetof(Sampling, z), COORDINATE},
    {"w", option_double, offsetof(Sampling, w), COORDINATE},
    {"endpoint", option_boolean, offsetof(Sampling, endpoint)},
    {"window", option_window, offsetof(Sampling, window)}, // before the size, whose limit it raises
    {"size", option_whole_size, offsetof(Sampling, size), .required = true},
    {NULL},
};
enum { GIVEN_EXTENT = 1 << 0 | 1 << 1, GIVEN_Z = 1 << 2, GIVEN_W = 1 << 3, GIVEN_WINDOW = 1 << 5 };

Sampling bind_read_sampling(lua_State *L, Field *field) {
    Sampling sampling = {.to = {1, 1}, .endpoint = true};
    if (lua_type(L, 2) == LUA_TNUMBER)
        bind_error(L, "sample takes a table of options, such as { size = 129 }");
    uint64_t given = options_read(L, 2, "sample", SAMPLE_OPTIONS, &sampling);
    if (given & GIVEN_EXTENT) sampling.units = GRID_UNITS_GIVEN;
    if (given & GIVEN_Z) bind_check_reads(L, field, AXIS_Z);
    if (given & GIVEN_W) bind_check_reads(L, field, AXIS_W);
    for (int axis = 0; axis < 2; axis++) {
        if (!(given & GIVEN_WINDOW)) sampling.window[axis + 2] = sampling.size[axis];
        if (sampling.window[axis] + sampling.window[axis + 2] > sampling.size[axis])
            bind_error(L, "sample: the window must lie within the size, %d x %d", sampling.size[0],
                       sampling.size[1]);
    }
    return sampling;
}

void bind_check_lattice(lua_State *L, const Sampling *sampling, const Program *program) {
    if (sampling_misses_noise(sampling, program,
                              bind_scratch(L, SAMPLING_PROBES * (size_t)program->count, sizeof(double))))
        bind_hint(
            L, "every sample lies on a whole-number lattice point, where Perlin noise is always 0; sample a "
               "smaller area, or use a frequency such as 0.05");
    lua_pop(L, 1);
}

void **bind_new_workspace(lua_State *L) { return bind_new(L, &WORKSPACE_CLASS); }

void bind_finish_sampling(lua_State *L, bool done, void **workspace, const Error *error) {
    sample_free_workspace(*workspace);
    *workspace = NULL;
    if (!done) bind_fail(L, error);
}

Grid *bind_push_sampled(lua_State *L, int field, const Sampling *sampling) {
    const Program *program = bind_program(L, bind_test(L, field, &FIELD_CLASS));
    Error error;
    void **workspace = bind_new_workspace(L), **grid = bind_new(L, &GRID_CLASS);
    void **origin = bind_new(L, &ORIGIN_CLASS);
    Sampling *remembered = *origin = memory_alloc(1, sizeof *sampling, &error);
    *grid = remembered ? grid_new(sampling->window[2], sampling->window[3], &error) : NULL;
    if (!*grid) bind_fail(L, &error);
    *remembered = *sampling;
    lua_pushvalue(L, field);
    lua_setiuservalue(L, -2, 1);
    lua_setiuservalue(L, -2, 1);
    Caller caller = bind_caller(L);
    bind_finish_sampling(L, sample_grid(program, sampling, &caller, *grid, workspace, &error), workspace,
                         &error);
    repetition_find(program, sampling, bind_scratch(L, program->count, sizeof(double)), *grid);
    lua_pop(L, 1);
    lua_remove(L, -2);
    return *grid;
}

static int sample(lua_State *L) {
    Field *field = bind_check(L, 1, &FIELD_CLASS);
    if (bind_asks_for_volume(L)) return bind_sample_volume(L, field, &field, 1);
    Sampling sampling = bind_read_sampling(L, field);
    bind_check_lattice(L, &sampling, bind_program(L, field));
    bind_push_sampled(L, 1, &sampling);
    return 1;
}

static int grid_sampling(lua_State *L) {
    bind_check(L, 1, &GRID_CLASS);
    lua_getiuservalue(L, 1, 1);
    const Sampling *sampling = bind_test(L, -1, &ORIGIN_CLASS);
    if (!sampling) {
        lua_pushnil(L);
        return 1;
    }
    lua_getiuservalue(L, -1, 1);
    int dimensions = bind_program(L, bind_test(L, -1, &FIELD_CLASS))->dimensions;
    lua_createtable(L, 0, 6);
    bind_push_integers(L, sampling->size, 2);
    lua_setfield(L, -2, "size");
    bind_push_numbers(L, sampling->from, 2);
    lua_setfield(L, -2, "from");
    bind_push_numbers(L, sampling->to, 2);
    lua_setfield(L, -2, "to");
    lua_pushboolean(L, sampling->endpoint);
    lua_setfield(L, -2, "endpoint");
    for (int axis = AXIS_Z; axis < AXIS_COUNT && axis < dimensions; axis++) {
        lua_pushnumber(L, axis == AXIS_Z ? sampling->z : sampling->w);
        lua_setfield(L, -2, AXIS_NAMES[axis]);
    }
    if (sampling->window[2] < sampling->size[0] || sampling->window[3] < sampling->size[1]) {
        bind_push_integers(L, sampling->window, 4);
        lua_setfield(L, -2, "window");
    }
    return 1;
}

void bind_open_field_sampling(lua_State *L) {
    static const luaL_Reg field_methods[] = {{"sample", sample}, {NULL, NULL}};
    static const luaL_Reg grid_methods[] = {{"sampling", grid_sampling}, {NULL, NULL}};
    bind_class(L, &ORIGIN_CLASS);
    bind_class(L, &WORKSPACE_CLASS);
    bind_add_methods(L, &FIELD_CLASS, field_methods);
    bind_add_methods(L, &GRID_CLASS, grid_methods);
}
