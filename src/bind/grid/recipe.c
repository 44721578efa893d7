// A recipe is a Lua table: the step's function, its arguments with each grid replaced by its own origin or
// recipe, the step's name, and a Summary. It holds no samples. Making a grid again samples each origin over
// the new window, and calls the functions on the results.
#include "bind/grid/recipe.h"

#include <string.h>

#include "base/cancel.h"
#include "base/limits.h"
#include "bind/core/options.h"
#include "bind/field/field.h"
#include "bind/grid/grid.h"
#include "field/evaluate/point.h"
#include "grid/surface.h"

enum {
    MOST_DEPTH = 128, // a simulation's long history is not worth keeping; a splat of 32 layers fits
    LEAST_SIDE = 3,   // of a grid whose slope or curvature is taken
    SUMMARY = 1,
    NAME,
    FUNCTION,
    FIRST_ARGUMENT,
};

typedef struct {
    Sampling first;
    int depth, argument_count;
    bool has_callbacks, looks_at_neighbours;
} Summary;

// False if the value is no origin and no recipe.
static bool summarize(lua_State *L, int node, Summary *summary) {
    int top = lua_gettop(L);
    const Sampling *sampling = bind_test(L, node, &ORIGIN_CLASS);
    if (sampling) {
        lua_getiuservalue(L, node, 1);
        *summary = (Summary){*sampling,
                             .has_callbacks = bind_program(L, bind_test(L, -1, &FIELD_CLASS))->has_callbacks};
    } else if (lua_istable(L, node)) {
        lua_rawgeti(L, node, SUMMARY);
        memcpy(summary, lua_tostring(L, -1), sizeof *summary);
    } else {
        return false;
    }
    lua_settop(L, top);
    return true;
}

static bool summarize_grid(lua_State *L, int index, Summary *summary) {
    lua_getiuservalue(L, index, 1);
    bool known = summarize(L, lua_gettop(L), summary);
    lua_pop(L, 1);
    return known;
}

// Pushes the name of the step that left the grid at `index` without a field, or nil if it has one.
static int push_step_name(lua_State *L, int index) {
    int type = lua_getiuservalue(L, index, 1);
    if (type == LUA_TSTRING) return type;
    if (type == LUA_TTABLE)
        lua_rawgeti(L, -1, NAME);
    else
        lua_pushnil(L);
    lua_remove(L, -2);
    return lua_type(L, -1);
}

int bind_grid_field(lua_State *L) {
    bind_check(L, 1, &GRID_CLASS);
    lua_pushnil(L);
    if (push_step_name(L, 1) == LUA_TSTRING) return 2;
    lua_getiuservalue(L, 1, 1);
    lua_getiuservalue(L, -1, 1);
    return 1;
}

void bind_remember_step(lua_State *L, lua_CFunction again, int count, bool looks_at_neighbours) {
    int result = lua_gettop(L);
    Summary summary = {.argument_count = count, .looks_at_neighbours = looks_at_neighbours}, part;
    for (int i = count; i >= 1; i--) {
        if (!bind_test(L, i, &GRID_CLASS)) continue;
        if (!summarize_grid(L, i, &part)) {
            lua_getiuservalue(L, i, 1); // the step to blame
            lua_setiuservalue(L, result, 1);
            return;
        }
        if (part.depth == MOST_DEPTH) return;
        // Each such step makes all that came before it eight times more, so a chain of them would explode.
        if (looks_at_neighbours && part.looks_at_neighbours) return;
        summary.first = part.first;
        if (part.depth >= summary.depth) summary.depth = part.depth + 1;
        summary.has_callbacks |= part.has_callbacks;
        summary.looks_at_neighbours |= part.looks_at_neighbours;
    }
    lua_createtable(L, FUNCTION + count, 0);
    lua_pushlstring(L, (const char *)&summary, sizeof summary);
    lua_rawseti(L, -2, SUMMARY);
    push_step_name(L, result);
    lua_rawseti(L, -2, NAME);
    lua_pushcfunction(L, again);
    lua_rawseti(L, -2, FUNCTION);
    for (int i = 1; i <= count; i++) {
        if (bind_test(L, i, &GRID_CLASS))
            lua_getiuservalue(L, i, 1);
        else
            lua_pushvalue(L, i);
        lua_rawseti(L, -2, FUNCTION + i);
    }
    lua_setiuservalue(L, result, 1);
}

typedef struct {
    int size[2];   // of a new lattice over the grid's rectangle; 0 keeps the old one
    int window[4]; // counted from the grid's first sample
    bool closed;   // the new lattice has samples on the far edges, even if the old one had none
    bool is_border;
    int uses, made; // stack indices of tables: how often each node is still needed, and its grid until then
} Remaking;

static Sampling resampled(const Sampling *old, const Remaking *job) {
    Sampling sampling = *old;
    memcpy(sampling.window, job->window, sizeof job->window);
    if (!job->size[0]) {
        sampling.window[0] += old->window[0], sampling.window[1] += old->window[1];
        return sampling;
    }
    bool is_part = old->window[2] != old->size[0] || old->window[3] != old->size[1];
    for (int axis = 0; axis < 2; axis++) {
        sampling.size[axis] = job->size[axis];
        if (!is_part) continue;
        sampling.from[axis] = sampling_position(old, axis, old->window[axis]);
        sampling.to[axis] = sampling_position(old, axis, old->window[axis] + old->window[axis + 2] - 1);
    }
    sampling.endpoint |= is_part || job->closed;
    return sampling;
}

static bool lies_on(const Surface *surface, double x, double y) {
    for (int axis = 0; axis < 2; axis++) {
        double from = surface->grid->from[axis], to = surface->grid->to[axis], at = axis ? y : x;
        if (fabs(2 * at - from - to) > fabs(to - from) * (1 + 1e-9)) return false;
    }
    return true;
}

// A field made from a grid merely repeats that grid's edge beyond it, which would halve the slopes there.
static bool leaves_a_surface(lua_State *L, Field *field, const Sampling *old, const Sampling *patch) {
    const Program *program = bind_program(L, field);
    double *inner = bind_scratch(L, program->count, 2 * sizeof *inner), *outer = inner + program->count;
    double inside[AXIS_COUNT] = {[AXIS_Z] = old->z, [AXIS_W] = old->w},
           outside[AXIS_COUNT] = {[AXIS_Z] = old->z, [AXIS_W] = old->w};
    for (int axis = 0; axis < 2; axis++) {
        int first = old->window[axis], last = first + old->window[axis + 2] - 1, start = patch->window[axis];
        int near = start < first ? first : start > last ? last : (first + last) / 2;
        inside[axis] = sampling_position(old, axis, near);
        outside[axis] = sampling_position(old, axis, near + (start > last) - (start < first));
    }
    Caller caller = bind_caller(L);
    program_run(program, inside, &caller, inner);
    program_run(program, outside, &caller, outer);
    bool leaves = false;
    for (const Step *step = program->steps; step < program->steps + program->count; step++) {
        const Surface *surface = step->data;
        int x = step->inputs[AXIS_X], y = step->inputs[AXIS_Y];
        if (step->op == PRIM_SURFACE && !(grid_period(surface->grid, 0) && grid_period(surface->grid, 1)))
            leaves |= lies_on(surface, inner[x], inner[y]) && !lies_on(surface, outer[x], outer[y]);
    }
    lua_pop(L, 1);
    return leaves;
}

static void sample_again(lua_State *L, int origin, const Remaking *job) {
    const Sampling *old = bind_test(L, origin, &ORIGIN_CLASS);
    Sampling sampling = resampled(old, job);
    lua_getiuservalue(L, origin, 1);
    int field = lua_gettop(L);
    Grid *grid = bind_push_sampled(L, field, &sampling);
    if (job->is_border && leaves_a_surface(L, bind_test(L, field, &FIELD_CLASS), old, &sampling))
        for (size_t i = 0; i < grid_count(grid); i++) grid->values[i] = NAN;
}

static bool is_node(lua_State *L, int index) { return lua_istable(L, index) || lua_isuserdata(L, index); }

// Gives the new count.
static lua_Integer add_uses(lua_State *L, int node, const Remaking *job, int change) {
    const void *key = lua_topointer(L, node);
    lua_rawgetp(L, job->uses, key);
    lua_Integer uses = lua_tointeger(L, -1) + change;
    lua_pop(L, 1);
    lua_pushinteger(L, uses);
    lua_rawsetp(L, job->uses, key);
    return uses;
}

// Pops the node on top of the stack. The Lua stack holds those that are still to be looked at.
static void count_uses(lua_State *L, const Remaking *job) {
    for (int bottom = lua_gettop(L), node = bottom; node >= bottom; node = lua_gettop(L)) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        Summary summary;
        if (is_node(L, node) && add_uses(L, node, job, 1) == 1 && summarize(L, node, &summary))
            for (int i = 0; i < summary.argument_count; i++) lua_rawgeti(L, node, FIRST_ARGUMENT + i);
        lua_remove(L, node);
    }
}

// Puts the grid on top of the stack in the place of its node, and keeps it for as long as others need it.
static void replace_node(lua_State *L, int node, const Remaking *job) {
    if (add_uses(L, node, job, -1) > 0)
        lua_pushvalue(L, -1);
    else
        lua_pushnil(L);
    lua_rawsetp(L, job->made, lua_topointer(L, node));
    lua_replace(L, node);
    lua_settop(L, node);
}

// A recipe at this place on the stack. Above it lie its function and the arguments that are ready so far.
typedef struct {
    int node, argument_count;
} Pending;

// Looks at the value on top of the stack. True if it is a recipe that has yet to be followed; any other node
// is replaced with its grid at once.
static bool begin_node(lua_State *L, const Remaking *job, Pending *pending) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int node = lua_gettop(L);
    Summary summary;
    if (!is_node(L, node) || !summarize(L, node, &summary)) return false;
    if (lua_rawgetp(L, job->made, lua_topointer(L, node)) == LUA_TNIL) {
        lua_pop(L, 1);
        if (lua_istable(L, node)) {
            lua_rawgeti(L, node, FUNCTION);
            *pending = (Pending){node, summary.argument_count};
            return true;
        }
        sample_again(L, node, job);
    }
    replace_node(L, node, job);
    return false;
}

// Replaces the node on top of the stack.
static void replace_with_grid(lua_State *L, const Remaking *job) {
    Pending pending[MOST_DEPTH + 1];
    int depth = begin_node(L, job, pending);
    while (depth > 0) {
        Pending top = pending[depth - 1];
        int ready = lua_gettop(L) - top.node - 1;
        if (ready < top.argument_count) {
            lua_rawgeti(L, top.node, FIRST_ARGUMENT + ready);
            depth += begin_node(L, job, &pending[depth]);
        } else {
            lua_call(L, top.argument_count, 1);
            replace_node(L, top.node, job);
            depth--;
        }
    }
}

// Takes a grid, and a Remaking as a light userdata.
static int make_again(lua_State *L) {
    Remaking job = *(Remaking *)lua_touserdata(L, 2);
    job.uses = 3, job.made = 4;
    lua_newtable(L);
    lua_newtable(L);
    lua_getiuservalue(L, 1, 1);
    lua_pushvalue(L, -1);
    count_uses(L, &job);
    replace_with_grid(L, &job);
    return 1;
}

// With `forgiving`, an error gives NULL.
static Grid *push_remade(lua_State *L, int index, Remaking *job, bool forgiving) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushcfunction(L, make_again);
    lua_pushvalue(L, index);
    lua_pushlightuserdata(L, job);
    if (!forgiving)
        lua_call(L, 2, 1);
    else if (lua_pcall(L, 2, 1, 0) != LUA_OK && cancel_reason() != CANCEL_NONE)
        lua_error(L);
    return bind_test(L, -1, &GRID_CLASS);
}

bool bind_sampling_behind(lua_State *L, int index, Sampling *sampling) {
    Summary summary;
    if (!summarize_grid(L, index, &summary)) return false;
    *sampling = summary.first;
    return true;
}

Grid *bind_push_window(lua_State *L, int index, const int window[4]) {
    Remaking job = {.window = {window[0], window[1], window[2], window[3]}};
    return push_remade(L, index, &job, false);
}

Border bind_border(lua_State *L, int index, int margin, bool with_corners) {
    const Grid *grid = bind_test(L, index, &GRID_CLASS);
    Border border = border_none(grid);
    Summary summary;
    if (!summarize_grid(L, index, &summary)) return border;
    if (summary.looks_at_neighbours && margin < LEAST_SIDE) margin = LEAST_SIDE;
    const int starts[2][3] = {{-margin, 0, grid->width}, {-margin, 0, grid->height}};
    const int sides[2][3] = {{margin, grid->width, margin}, {margin, grid->height, margin}};
    const Sampling *first = &summary.first;
    for (int down = 0; down < 3; down++)
        for (int across = 0; across < 3; across++) {
            // A lattice of one sample has no step to go on by.
            bool is_stuck = (across != 1 && first->size[0] == 1) || (down != 1 && first->size[1] == 1);
            bool wraps = (across != 1 && grid_period(grid, 0)) || (down != 1 && grid_period(grid, 1));
            bool is_wanted = (across == 1) != (down == 1) || (across != 1 && with_corners);
            if (is_stuck || wraps || !is_wanted) continue;
            Remaking job = {.window = {starts[0][across], starts[1][down], sides[0][across], sides[1][down]},
                            .is_border = true};
            // A script's function need only work over the rectangle that the script sampled.
            border.patches[down][across] = push_remade(L, index, &job, summary.has_callbacks);
        }
    return border;
}

int bind_remake(lua_State *L) {
    bind_check(L, 1, &GRID_CLASS);
    Sampling sampling;
    if (!bind_sampling_behind(L, 1, &sampling)) return 0;
    Remaking job = {.closed = !lua_isnoneornil(L, 3)};
    option_size(L, 2, "the size", &(Option){.low = 1, .high = job.closed ? SAMPLING_MAX_SIZE : LIMIT_SIDE},
                job.size);
    double window[4] = {0, 0, job.size[0], job.size[1]};
    if (job.closed) bind_numbers(L, 3, "the window", 4, window);
    for (int i = 0; i < 4; i++) job.window[i] = (int)fmax(0, fmin(window[i], SAMPLING_MAX_SIZE));
    push_remade(L, 1, &job, false);
    return 1;
}

int bind_lattice_steps(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    Sampling sampling;
    if (!bind_sampling_behind(L, 1, &sampling)) return 0;
    bool closed = sampling.endpoint || grid->width != sampling.size[0] || grid->height != sampling.size[1];
    bind_push_integers(L, (int[]){grid->width - closed, grid->height - closed}, 2);
    return 1;
}
