// The binding that gives a field's bounds, everywhere or within a box.
#include "base/limits.h"
#include "bind/core/options.h"
#include "bind/field/field.h"
#include "field/evaluate/box_range.h"

typedef struct {
    double at[AXIS_COUNT];
    int count;
} Corner;

static void option_corner(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    Corner *corner = field;
    corner->count = lua_istable(L, index) ? bind_list(L, index, name) : 0;
    if (corner->count < LEAST_DIMENSIONS || corner->count > AXIS_COUNT)
        bind_error(L, "%s must be {x, y}, {x, y, z} or {x, y, z, w}", name);
    for (int axis = 0; axis < corner->count; axis++) {
        lua_rawgeti(L, index, axis + 1);
        corner->at[axis] = bind_coordinate(L, -1, name);
        lua_pop(L, 1);
    }
}

static const Option RANGE_OPTIONS[] = {
    {"from", option_corner, 0},
    {"to", option_corner, sizeof(Corner), .required = true},
    {NULL},
};

static Interval range_in_box(lua_State *L, Field *field) {
    Corner corners[2] = {0};
    options_read(L, 2, "range", RANGE_OPTIONS, corners);
    if (corners[0].count && corners[0].count != corners[1].count)
        bind_error(L, "range: from has %d coordinates and to has %d, but they must have the same number",
                   corners[0].count, corners[1].count);
    Interval box[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        double from = corners[0].at[axis], to = corners[1].at[axis];
        box[axis] = (Interval){fmin(from, to), fmax(from, to)};
    }
    const Program *program = bind_program(L, field);
    StepRange *steps = bind_scratch(L, program->count, sizeof *steps);
    program_range_in_box(program, box, steps);
    return steps[program->results[0]].range;
}

static int range(lua_State *L) {
    Field *field = bind_check(L, 1, &FIELD_CLASS);
    Interval bounds = lua_isnoneornil(L, 2) ? bind_field_range(L, field, true) : range_in_box(L, field);
    lua_pushnumber(L, bounds.low + 0);
    lua_pushnumber(L, bounds.high + 0);
    return 2;
}

void bind_open_field_range(lua_State *L) {
    static const luaL_Reg methods[] = {{"range", range}, {NULL, NULL}};
    bind_add_methods(L, &FIELD_CLASS, methods);
}
