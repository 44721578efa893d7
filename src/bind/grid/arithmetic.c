// The pointwise operations on grids. Each is a field of x, y and z, sampled with the grids for coordinates.
#include "bind/field/field.h"
#include "bind/field/operations.h"
#include "bind/grid/grid.h"
#include "bind/grid/recipe.h"
#include "grid/combine.h"

// Gives how many of the values from 2 on are grids.
static int find_grids(lua_State *L, const Grid *grids[AXIS_COUNT]) {
    int count = 0;
    for (int index = 2; index <= lua_gettop(L); index++)
        if ((grids[count] = bind_test(L, index, &GRID_CLASS))) count++;
    return count;
}

static bool is_sampled_so(const Grid *grid, const Sampling *sampling) {
    for (int axis = 0; axis < 2; axis++) {
        int first = sampling->window[axis], count = sampling->window[axis + 2];
        if (count != (axis ? grid->height : grid->width) ||
            sampling_position(sampling, axis, first) != grid->from[axis] ||
            sampling_position(sampling, axis, first + count - 1) != grid->to[axis])
            return false;
    }
    return true;
}

// Where the samples of the grid at `index` lie. The sampling that made it is best, since it gives the very
// same positions, and so windows still meet exactly.
static Sampling sampling_of_grid(lua_State *L, int index) {
    const Grid *grid = bind_test(L, index, &GRID_CLASS);
    Sampling old = {.endpoint = true};
    bool is_known = bind_sampling_behind(L, index, &old);
    old.units = grid->units;
    if (is_known && is_sampled_so(grid, &old)) return old;
    Sampling sampling = {{grid->width, grid->height},
                         .z = old.z,
                         .w = old.w,
                         .units = grid->units,
                         .endpoint = old.endpoint && !grid->tiles[0] && !grid->tiles[1],
                         .window = {0, 0, grid->width, grid->height}};
    for (int axis = 0; axis < 2; axis++) {
        sampling.from[axis] = grid->from[axis];
        sampling.to[axis] = grid_position(grid, axis, sampling.size[axis] - sampling.endpoint);
    }
    return sampling;
}

static void sample_fields(lua_State *L) {
    const Grid *grids[AXIS_COUNT], *leader = combine_leader(grids, find_grids(L, grids));
    int source = 2;
    while (bind_test(L, source, &GRID_CLASS) != leader) source++;
    for (int index = 2; index <= lua_gettop(L); index++) {
        Field *field = bind_test(L, index, &FIELD_CLASS);
        if (!field) continue;
        Sampling sampling = sampling_of_grid(L, source);
        bind_check_lattice(L, &sampling, bind_program(L, field));
        Grid *sampled = bind_push_sampled(L, index, &sampling);
        for (int axis = 0; axis < 2; axis++) sampled->to[axis] = leader->to[axis];
        lua_replace(L, index);
    }
}

static int apply_again(lua_State *L);

static int apply(lua_State *L, Operation op) {
    int top = lua_gettop(L);
    sample_fields(L);
    const Grid *grids[AXIS_COUNT];
    PointCoordinates axes[AXIS_COUNT] = {0};
    int count = find_grids(L, grids);
    for (int i = 0; i < count; i++) axes[i].floats = grids[i]->values;
    const Program *program = bind_program(L, bind_test(L, 1, &FIELD_CLASS));
    void **slot = bind_derive_grid(
        L, 2, OPERATIONS[op].call == CALL_OPERATOR ? "grid arithmetic" : OPERATIONS[op].name);
    Error error;
    Grid *result = *slot = combine_new_result(grids, count, &error);
    if (!result) return bind_fail(L, &error);
    result->place.holds_other_values |= op == OP_BELOW || op == OP_ABOVE;
    bind_run_at_points(L, program, axes, grid_count(result), &(PointResults){.floats = result->values});
    bind_remember_step(L, apply_again, top, false);
    return 1;
}

static int apply_again(lua_State *L) { return apply(L, ((const Field *)bind_test(L, 1, &FIELD_CLASS))->op); }

void bind_open_grid_arithmetic(lua_State *L) {
    static const SampledClass grids = {&GRID_CLASS, apply};
    bind_add_pointwise(L, &grids);
}
