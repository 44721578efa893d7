#include "bind/field/tunable.h"

#include "base/limits.h"
#include "field/evaluate/open_range.h"
#include "field/evaluate/point.h"

double bind_default_of(lua_State *L, int index) {
    Field *field = bind_test_tunable(L, index);
    if (!field) return lua_tonumber(L, index);
    const Program *program = bind_program(L, field);
    double *values = bind_scratch(L, program->count, sizeof *values);
    program_run(program, (double[AXIS_COUNT]){0}, NULL, values);
    double value = values[program->results[0]];
    lua_pop(L, 1);
    return value;
}

static void apply_limit(lua_State *L, int index, Operation op, double limit) {
    lua_pushvalue(L, index);
    lua_pushnumber(L, limit);
    bind_make_field(L, op, 2);
    lua_replace(L, index);
}

double bind_tunable_in(lua_State *L, int index, const char *name, double low, double high) {
    Field *field = bind_test_tunable(L, index);
    bool takes_any = low == 0 && high == 0;
    index = lua_absindex(L, index);
    luaL_checkstack(L, 4, NULL);
    if (field) lua_pushnumber(L, bind_default_of(L, index));
    int read = field ? lua_gettop(L) : index;
    double value = takes_any ? bind_number(L, read, name) : bind_number_in(L, read, name, low, high);
    if (field) lua_pop(L, 1);
    if (!field || takes_any) return value;
    Interval range;
    Error error;
    if (!field_open_range(field, false, &range, &error)) bind_fail(L, &error);
    // The limit on coordinates catches slips in a script, and is no part of what an operation means.
    if (range.low < low && low > -LIMIT_COORDINATE) apply_limit(L, index, OP_MAX, low);
    if (range.high > high && high < LIMIT_COORDINATE) apply_limit(L, index, OP_MIN, high);
    return value;
}
