// sample_points: a field at points whose coordinates are in lists or in grids.
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "bind/field/field.h"
#include "bind/grid/grid.h"
#include "grid/combine.h"

enum { AT_X = 2 }; // where the coordinates start on the stack

void bind_run_at_points(lua_State *L, const Program *program, const PointCoordinates axes[AXIS_COUNT],
                        size_t count, const PointResults *results) {
    void **workspace = bind_new_workspace(L);
    Caller caller = bind_caller(L);
    Error error;
    bind_finish_sampling(L, sample_points(program, axes, count, &caller, results, workspace, &error),
                         workspace, &error);
    lua_pop(L, 1);
}

const double *bind_sample_points(lua_State *L, Field *field, const double *const axes[AXIS_COUNT],
                                 int count) {
    double *values = bind_scratch(L, count, sizeof *values);
    PointCoordinates lists[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) lists[axis] = (PointCoordinates){axes[axis]};
    bind_run_at_points(L, bind_program(L, field), lists, count, &(PointResults){values});
    return values;
}

// One number will do for all the zs, or all the ws. False if there is anything else at the axis's place.
static bool read_number(lua_State *L, int axis, PointCoordinates *coordinates) {
    int type = lua_type(L, AT_X + axis);
    if (axis < AXIS_Z || (type != LUA_TNIL && type != LUA_TNUMBER)) return false;
    if (type == LUA_TNUMBER) coordinates->number = bind_coordinate(L, AT_X + axis, AXIS_NAMES[axis]);
    return true;
}

static void check_given_axes(lua_State *L, Field *field) {
    for (int axis = AXIS_Z; axis < AXIS_COUNT; axis++)
        if (!lua_isnil(L, AT_X + axis)) bind_check_reads(L, field, axis);
}

static int push_grids(lua_State *L, Field *field, const Program *program) {
    PointCoordinates axes[AXIS_COUNT] = {0};
    const Grid *grids[AXIS_COUNT];
    int count = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (read_number(L, axis, &axes[axis])) continue;
        if (!(grids[count] = bind_test(L, AT_X + axis, &GRID_CLASS)))
            bind_refuse(L, AT_X + axis, lua_pushfstring(L, "sample_points: %s", AXIS_NAMES[axis]),
                        axis < AXIS_Z ? "a grid, as x is" : "a grid, as x is, or one number");
        axes[axis] = (PointCoordinates){.floats = grids[count++]->values, .keeps_voids = true};
    }
    check_given_axes(L, field);
    PointResults results[PROGRAM_MAX_RESULTS];
    for (int r = 0; r < program->result_count; r++) {
        void **slot = bind_new_grid(L, "sample_points");
        Error error;
        Grid *made = *slot = combine_new_result(grids, count, &error);
        if (!made) return bind_fail(L, &error);
        results[r] = (PointResults){.floats = made->values};
    }
    bind_run_at_points(L, program, axes, grid_count(grids[0]), results);
    return program->result_count;
}

// Reads a list to every `stride`th number. Each call to Lua is much of a point's cost,
// so the items are left on the stack and dropped together.
static void read_items(lua_State *L, int list, int count, double *numbers, size_t stride) {
    enum { AT_ONCE = 64 };
    int top = lua_gettop(L);
    luaL_checkstack(L, AT_ONCE + LUA_MINSTACK, NULL);
    for (int i = 0; i < count; i++) {
        double number = lua_rawgeti(L, list, i + 1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        if (!(fabs(number) <= LIMIT_COORDINATE)) bind_coordinate(L, -1, "each coordinate");
        numbers[i * stride] = number;
        if (i % AT_ONCE == AT_ONCE - 1) lua_settop(L, top);
    }
    lua_settop(L, top);
}

// `numbers` has room for `count` on each axis.
static void read_points(lua_State *L, Field *field, int count, double *numbers,
                        PointCoordinates axes[AXIS_COUNT]) {
    int most = 0;
    for (int i = 0; i < count; i++) {
        int dimensions = lua_rawgeti(L, AT_X, i + 1) == LUA_TTABLE ? bind_list(L, -1, "a point") : 0;
        if (dimensions < LEAST_DIMENSIONS || dimensions > AXIS_COUNT)
            bind_error(L, "point %d must be {x, y}, {x, y, z} or {x, y, z, w}", i + 1);
        for (; most < dimensions; most++)
            axes[most].doubles = memset(numbers + (size_t)most * count, 0, count * sizeof *numbers);
        read_items(L, lua_gettop(L), dimensions, numbers + i, count);
        lua_pop(L, 1);
    }
    if (most > LEAST_DIMENSIONS) bind_check_reads(L, field, most - 1);
}

static void read_lists(lua_State *L, Field *field, int count, double *numbers,
                       PointCoordinates axes[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (read_number(L, axis, &axes[axis])) continue;
        int length = bind_list(L, AT_X + axis, "the coordinates");
        if (length != count)
            bind_error(L, "the lists of coordinates must be the same length, not %d and %d", count, length);
        read_items(L, AT_X + axis, count, numbers, 1);
        axes[axis].doubles = numbers;
        numbers += count;
    }
    check_given_axes(L, field);
}

// The numbers are in a counted block, and not in Lua's memory, which would be cleared and then wait for the
// collector.
static int push_lists(lua_State *L, Field *field, const Program *program) {
    int count = bind_list(L, AT_X, "the points");
    void **block = bind_new_block(L);
    Error error;
    double *values = *block =
        memory_alloc(count, (program->result_count + AXIS_COUNT) * sizeof *values, &error);
    if (!values) return bind_fail(L, &error);
    PointCoordinates axes[AXIS_COUNT] = {0};
    bool is_one_list =
        lua_isnil(L, AT_X + AXIS_Y) && lua_isnil(L, AT_X + AXIS_Z) && lua_isnil(L, AT_X + AXIS_W);
    (is_one_list ? read_points : read_lists)(L, field, count, values + (size_t)program->result_count * count,
                                             axes);
    PointResults results[PROGRAM_MAX_RESULTS];
    for (int r = 0; r < program->result_count; r++) results[r] = (PointResults){values + (size_t)r * count};
    bind_run_at_points(L, program, axes, count, results);
    for (int r = 0; r < program->result_count; r++) bind_push_numbers(L, results[r].doubles, count);
    memory_free(values);
    *block = NULL;
    return program->result_count;
}

int bind_push_at_points(lua_State *L, Field *field, const Program *program) {
    bind_hint_at_extra(L, AT_X + AXIS_COUNT, "sample_points takes x, y, z and w");
    lua_settop(L, AT_X + AXIS_COUNT - 1);
    return (bind_test(L, AT_X, &GRID_CLASS) ? push_grids : push_lists)(L, field, program);
}

static int sample_list(lua_State *L) {
    Field *field = bind_check(L, 1, &FIELD_CLASS);
    return bind_push_at_points(L, field, bind_program(L, field));
}

void bind_open_field_points(lua_State *L) {
    static const luaL_Reg methods[] = {{"sample_points", sample_list}, {NULL, NULL}};
    bind_add_methods(L, &FIELD_CLASS, methods);
}
