// Describes a program in plain tables. scripts/noisebox/code/steps/program.lua has their annotations.
#include "base/memory.h"
#include "bind/code/code.h"
#include "bind/code/lists.h"
#include "bind/field/field.h"
#include "bind/modules.h"
#include "bind/noise/names.h"
#include "field/evaluate/open_range.h"

enum { MOST_EMBEDDED = 64 * 64 }; // samples; a larger grid is left to the caller of the code

enum { WANTS_BYTES = 3 }; // the argument of `steps` that asks for those samples too

static const BindClass PROGRAM_CLASS = {"program", NULL, NULL, memory_free};

static void push_lattice(lua_State *L, const Lattice *lattice) {
    lua_newtable(L);
    for (int i = 0; i < (lattice->hashed ? 2 * AXIS_COUNT : LATTICE_TABLE_SIZE); i++) {
        lua_pushinteger(L, !lattice->hashed ? lattice->table[i]
                           : i % 2          ? lattice->salts[i / 2]
                                            : lattice->starts[i / 2]);
        append(L);
    }
}

static void describe_octaves(lua_State *L, const Noise *noise) {
    lua_newtable(L);
    for (int k = 0; k < noise->settings.octaves; k++) {
        lua_newtable(L);
        set_number(L, "scale", noise->octaves[k].scale);
        set_number(L, "weight", noise->octaves[k].weight);
        set_numbers(L, "offset", noise->octaves[k].offset, AXIS_COUNT);
        append(L);
    }
    lua_setfield(L, -2, "octaves");
    lua_newtable(L);
    for (int k = 0; k < (noise->settings.decorrelate ? noise->settings.octaves : 1); k++) {
        push_lattice(L, octave_lattice(noise, k));
        append(L);
    }
    lua_setfield(L, -2, "lattices");
}

static void describe_noise(lua_State *L, const Noise *noise) {
    const NoiseSettings *settings = &noise->settings;
    set_string(L, "kind", settings->kind->name);
    set_string(L, "sum", SUM_NAMES[settings->fold]);
    set_string(L, "fade", FADE_NAMES[settings->fade]);
    set_string(L, "output", OUTPUT_NAMES[settings->output]);
    set_string(L, "distance", METRIC_NAMES[settings->metric]);
    set_integer(L, "seed", settings->seed);
    set_integer(L, "hash_salt", noise_kind_salt(settings->kind));
    set_integer(L, "dimensions", settings->dimensions);
    set_words(L, "period", settings->period, AXIS_COUNT);
    set_number(L, "frequency", settings->frequency);
    set_number(L, "jitter", settings->jitter);
    set_number(L, "persistence", settings->persistence);
    set_number(L, "lacunarity", settings->lacunarity);
    set_number(L, "bound", noise->bound);
    set_boolean(L, "normalize", settings->normalize);
    set_boolean(L, "decorrelate", settings->decorrelate);
    set_boolean(L, "is_hashed", noise->lattices[0].hashed);
    describe_octaves(L, noise);
}

static void describe_curve(lua_State *L, const Curve *curve) {
    for (int i = 0; i < curve->count; i++) {
        const CurvePoint *point = &curve->points[i];
        bind_push_numbers(L, (double[]){point->input, point->output, point->slope}, 3);
        append(L);
    }
}

static void describe_samples(lua_State *L, const float *values, size_t count, Interval range) {
    bool has_voids = false;
    for (size_t i = 0; i < count; i++) has_voids |= !isfinite(values[i]);
    set_boolean(L, "has_voids", has_voids);
    set_numbers(L, "range", (double[]){range.low, range.high}, 2);
    if (count > MOST_EMBEDDED) {
        if (!lua_toboolean(L, WANTS_BYTES)) return;
        lua_pushlstring(L, (const char *)values, count * sizeof *values);
        lua_setfield(L, -2, "bytes");
        return;
    }
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushnumber(L, values[i]);
        append(L);
    }
    lua_setfield(L, -2, "values");
}

static void add_axis(lua_State *L, int count, int period, double from, double spacing) {
    lua_newtable(L);
    set_integer(L, "count", count);
    set_integer(L, "period", period);
    set_number(L, "from", from);
    set_number(L, "spacing", spacing);
    append(L);
}

static void describe_surface(lua_State *L, const Surface *surface) {
    const Grid *grid = surface->grid;
    for (int axis = 0; axis < 2; axis++)
        add_axis(L, axis == 0 ? grid->width : grid->height, grid_period(grid, axis), grid->from[axis],
                 grid_spacing(grid, axis));
    Interpolation blend = surface->interpolation;
    set_string(L, "interpolation",
               blend == INTERPOLATE_CUBIC    ? "cubic"
               : blend == INTERPOLATE_LINEAR ? "linear"
                                             : "nearest");
    describe_samples(L, grid->values, grid_count(grid), surface->range);
}

static void describe_volume(lua_State *L, const Volume *volume) {
    for (int axis = 0; axis < 3; axis++)
        add_axis(L, volume->size[axis], volume_period(volume, axis), volume->from[axis],
                 volume_spacing(volume, axis));
    set_string(L, "interpolation", "linear");
    describe_samples(L, volume->values, volume_count(volume), volume->extremes);
}

static void describe_input(lua_State *L, const NumberInput *input) {
    set_string(L, "name", input->name);
    set_number(L, "default", input->value);
    set_number(L, "min", input->range.low);
    set_number(L, "max", input->range.high);
}

// Pushes a code.Seed.
static void push_seed(lua_State *L, const Seed *seed) {
    static const char *const OPERATORS[] = {[SEED_DERIVE] = "derive", "add", "subtract", "multiply", "xor"};
    luaL_checkstack(L, seed->count + LUA_MINSTACK, NULL);
    for (const SeedTerm *term = seed->terms; term < seed->terms + seed->count; term++) {
        if (term->op == SEED_NUMBER) {
            lua_pushinteger(L, term->number);
        } else if (term->op == SEED_INPUT) {
            lua_newtable(L);
            set_string(L, "input", term->name);
            set_integer(L, "default", term->number);
        } else {
            lua_newtable(L);
            set_string(L, "op", OPERATORS[term->op]);
            lua_insert(L, -3);
            lua_rawseti(L, -3, 2);
            lua_rawseti(L, -2, 1);
        }
    }
}

static void push_open_range(lua_State *L, const Field *field, bool rounding) {
    Interval range;
    Error error;
    if (!field_open_range(field, rounding, &range, &error)) bind_fail(L, &error);
    bind_push_numbers(L, (double[]){range.low + 0, range.high + 0}, 2);
}

static void push_program(lua_State *L, const ProgramOutput *outputs, int count);

// A setting's own program holds no noise, so this goes no deeper.
static void describe_tuning(lua_State *L, const Field *noise) {
    if (noise->inputs[TUNED_FREQUENCY].field) set_number(L, "frequency", 1);
    if (noise->inputs[TUNED_SEED].field) {
        push_seed(L, noise->inputs[TUNED_SEED].field->data);
        lua_setfield(L, -2, "seed_from");
    }
    lua_newtable(L);
    for (Tuned which = TUNED_PERSISTENCE; which < TUNED_COUNT; which++) {
        if (!noise->inputs[which].field) continue;
        lua_newtable(L);
        push_program(L, &(ProgramOutput){noise->inputs[which].field}, 1);
        lua_setfield(L, -3, "values");
        lua_setfield(L, -2, "steps");
        push_open_range(L, noise->inputs[which].field, false);
        lua_setfield(L, -2, "range");
        lua_setfield(L, -2, OPERATIONS[OP_NOISE].parameters[which].name);
    }
    lua_setfield(L, -2, "tuned");
}

static void describe_data(lua_State *L, const Step *step) {
    if (step->op == PRIM_INPUT) describe_input(L, step->data);
    if (step->op == PRIM_SEED) {
        push_seed(L, step->data);
        lua_setfield(L, -2, "seed");
    }
    if (step->op == PRIM_NOISE) describe_noise(L, step->data);
    if (step->tuned) describe_tuning(L, step->tuned);
    if (step->op == PRIM_CURVE) describe_curve(L, step->data);
    if (step->op == PRIM_SURFACE) describe_surface(L, step->data);
    if (step->op == PRIM_VOLUME) describe_volume(L, step->data);
    if (step->op == PRIM_CALLBACK) {
        bind_push_callback(L, step->data);
        lua_setfield(L, -2, "body");
    }
}

// Steps with the same data get the same table, which `known` remembers.
static void push_data(lua_State *L, const Step *step, int known) {
    if (lua_rawgetp(L, known, step->data) != LUA_TNIL) return;
    lua_pop(L, 1);
    lua_newtable(L);
    describe_data(L, step);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, known, step->data);
}

// Pushes a list of steps that are in the list at `steps` already.
static void push_steps(lua_State *L, int steps, const int *numbers, int count) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, steps, numbers[i] + 1);
        append(L);
    }
}

// Pushes the list of steps, and that of the results.
static void push_program(lua_State *L, const ProgramOutput *outputs, int count) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    void **slot = bind_new(L, &PROGRAM_CLASS);
    Error error;
    const Program *program = *slot = program_compile_open(outputs, count, &error);
    if (!program) bind_fail(L, &error);
    lua_newtable(L);
    lua_createtable(L, program->count, 0);
    int steps = lua_gettop(L), known = steps - 1;
    for (const Step *step = program->steps; step < program->steps + program->count; step++) {
        lua_createtable(L, 0, 8);
        set_string(L, "op", PRIMITIVES[step->op].name);
        set_number(L, "number", step->number);
        set_integer(L, "axis", step->axis + 1);
        set_boolean(L, "is_slope", step->is_slope);
        push_steps(L, steps, step->inputs,
                   step->op == PRIM_NOISE ? ((const Noise *)step->data)->settings.dimensions
                                          : PRIMITIVES[step->op].arity);
        lua_setfield(L, -2, "inputs");
        if (step->data) {
            push_data(L, step, known);
            lua_setfield(L, -2, "data");
        }
        append(L);
    }
    push_steps(L, steps, program->results, program->result_count);
    lua_remove(L, known);
    lua_remove(L, known - 1);
}

// Takes a list of fields, and how many slopes of the first are wanted.
static int steps(lua_State *L) {
    lua_settop(L, WANTS_BYTES);
    int count = bind_list(L, 1, "the fields"),
        slopes = (int)bind_integer_in(L, 2, "the slopes", 0, AXIS_COUNT);
    if (count < 1 || count + slopes > PROGRAM_MAX_RESULTS)
        bind_error(L, "a program cannot have %d fields", count);
    ProgramOutput outputs[PROGRAM_MAX_RESULTS];
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, 1, i + 1);
        outputs[i] = (ProgramOutput){bind_check(L, lua_gettop(L), &FIELD_CLASS)};
        lua_pop(L, 1);
    }
    const Field *first = outputs[0].field;
    for (int axis = 0; axis < slopes && !first->no_gradient; axis++)
        outputs[count++] = (ProgramOutput){first, true, axis};
    push_program(L, outputs, count);
    return 2;
}

static int open_range(lua_State *L) {
    push_open_range(L, bind_check(L, 1, &FIELD_CLASS), true);
    return 1;
}

void bind_open_code(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"steps", steps}, {"open_range", open_range}, {"constants", code_constants}, {NULL, NULL}};
    bind_class(L, &PROGRAM_CLASS);
    luaL_getsubtable(L, -1, "support");
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}
