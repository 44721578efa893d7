// The bindings of the kinds of noise and of their octave sums.
#include <string.h>

#include "base/limits.h"
#include "bind/field/field.h"
#include "bind/field/tunable.h"
#include "bind/grid/grid.h"
#include "bind/modules.h"
#include "bind/noise/names.h"
#include "bind/noise/seeds.h"
#include "noise/noise1.h"

const char *const SUM_NAMES[] = {"fbm", "turbulence", "ridged", NULL};
const char *const FADE_NAMES[] = {"quintic", "smoothstep", "linear", NULL};
static const char *const LATTICE_NAMES[] = {"table", "hash", NULL};
const char *const OUTPUT_NAMES[] = {"f1",      "f2",      "f2-f1",   "value",   "edge",
                                    "point_x", "point_y", "point_z", "point_w", NULL};
const char *const METRIC_NAMES[] = {"euclidean", "manhattan", "chebyshev", NULL};

typedef struct {
    NoiseSettings settings;
    int lattice;            // from LATTICE_NAMES
    int period_count;       // how many were listed
    int basis;              // where it is on the stack, or 0
    int tuned[TUNED_COUNT]; // the same, for each setting that is an input
} Request;

static double *tuned_setting(NoiseSettings *settings, Tuned which) {
    return which == TUNED_FREQUENCY     ? &settings->frequency
           : which == TUNED_PERSISTENCE ? &settings->persistence
           : which == TUNED_LACUNARITY  ? &settings->lacunarity
                                        : &settings->jitter;
}

// Takes the whole Request. The option has the name of one of a noise's inputs in operations.def.
static void option_tuned(lua_State *L, int index, const char *name, const Option *option, void *field) {
    Request *request = field;
    Tuned which = TUNED_SEED;
    while (strcmp(OPERATIONS[OP_NOISE].parameters[which].name, option->name) != 0) which++;
    if (which == TUNED_SEED)
        request->settings.seed = bind_open_seed(L, index, name);
    else
        *tuned_setting(&request->settings, which) =
            bind_tunable_in(L, index, name, option->low, option->high);
    if (lua_isuserdata(L, index)) option_slot(L, index, name, option, &request->tuned[which]);
}

static uint32_t read_period(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) == LUA_TNUMBER && lua_tonumber(L, index) > floor(lua_tonumber(L, index)))
        bind_error(L,
                   "%s must be a whole number of cells, not %.14g: noise can wrap only from one lattice line "
                   "to another",
                   name, lua_tonumber(L, index));
    return (uint32_t)bind_integer_in(L, index, name, 0, LATTICE_MAX_PERIOD);
}

static void option_period(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    Request *request = field;
    uint32_t *period = request->settings.period;
    if (!lua_istable(L, index)) {
        for (int axis = 0; axis < AXIS_COUNT; axis++) period[axis] = read_period(L, index, name);
        return;
    }
    int count = request->period_count = bind_pure_list(L, index, name);
    if (count < 1 || count > AXIS_COUNT)
        bind_error(L, "%s must be one whole number, {x, y}, {x, y, z} or {x, y, z, w}", name);
    for (int axis = 0; axis < count; axis++) {
        lua_rawgeti(L, index, axis + 1);
        period[axis] = read_period(L, -1, name);
        lua_pop(L, 1);
    }
}

static void option_permutation(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    int count = bind_list(L, index, name);
    if (count != LATTICE_TABLE_SIZE)
        bind_error(L, "%s must be a list of 256 numbers, not of %d", name, count);
    uint8_t *table = bind_scratch(L, LATTICE_TABLE_SIZE, 1);
    bool seen[LATTICE_TABLE_SIZE] = {false};
    for (int i = 0; i < LATTICE_TABLE_SIZE; i++) {
        lua_rawgeti(L, index, i + 1);
        table[i] = (uint8_t)bind_integer_in(L, -1, "each entry of a permutation", 0, LATTICE_TABLE_SIZE - 1);
        if (seen[table[i]])
            bind_error(L, "%s must hold each of 0 to 255 once, but has %d twice", name, table[i]);
        seen[table[i]] = true;
        lua_pop(L, 1);
    }
    *(const uint8_t **)field = table;
}

#define SETTING(name) offsetof(Request, settings.name)

static const Option NOISE_OPTIONS[] = {
    {"seed", option_tuned},
    {"frequency", option_tuned, .low = -LIMIT_COORDINATE, .high = LIMIT_COORDINATE},
    {"dimensions", option_integer, SETTING(dimensions), .low = LEAST_DIMENSIONS, .high = AXIS_COUNT},
    {"period", option_period, 0},
    {"lattice", option_choice, offsetof(Request, lattice), .choices = LATTICE_NAMES},
    {"fade", option_choice, SETTING(fade), .choices = FADE_NAMES},
    {"permutation", option_permutation, SETTING(permutation)},
    {"output", option_choice, SETTING(output), .choices = OUTPUT_NAMES},
    {"distance", option_choice, SETTING(metric), .choices = METRIC_NAMES},
    {"jitter", option_tuned, .low = 0, .high = 1},
    {NULL},
};

static const Option SUM_OPTIONS[] = {
    {"octaves", option_integer, SETTING(octaves), .low = 1, .high = NOISE_MAX_OCTAVES},
    {"persistence", option_tuned, .low = 0, .high = 2},
    {"lacunarity", option_tuned, .low = 1, .high = 16},
    {"normalize", option_boolean, SETTING(normalize)},
    {"decorrelate", option_boolean, SETTING(decorrelate)},
    {"basis", option_slot, offsetof(Request, basis)},
    {NULL, .nested = NOISE_OPTIONS},
};

// `given` has a bit for each of NOISE_OPTIONS.
static bool was_given(uint64_t given, const char *option) {
    for (int at = 0; NOISE_OPTIONS[at].name; at++)
        if (given >> at & 1 && strcmp(NOISE_OPTIONS[at].name, option) == 0) return true;
    return false;
}

// The kinds that list an option.
typedef struct {
    int count;
    char titles[256]; // such as "Perlin and value"
} Owners;

static Owners owners_of(const char *option) {
    Owners owners = {0};
    for (int i = 0; i < NOISE_KIND_COUNT; i++) owners.count += noise_kind_lists(&NOISE_KINDS[i], option);
    for (int i = 0, left = owners.count; left > 0; i++) {
        if (!noise_kind_lists(&NOISE_KINDS[i], option)) continue;
        size_t length = strlen(owners.titles);
        left--;
        snprintf(owners.titles + length, sizeof owners.titles - length, "%s%s", NOISE_KINDS[i].title,
                 left > 1    ? ", "
                 : left == 1 ? " and "
                             : "");
    }
    return owners;
}

// Another kind's option would otherwise be ignored without a word.
static void check_belongs(lua_State *L, const char *call, const NoiseKind *kind, const char *option) {
    if (noise_kind_lists(kind, option)) return;
    Owners owners = owners_of(option);
    if (owners.count == 0) return;
    // A fade is harmless, and a script that offers a choice of noises may give it to all.
    if (strcmp(option, "fade") != 0)
        bind_error(L, "%s: '%s' is only for %s noise", call, option, owners.titles);
    bind_hint(L, "'fade' changes nothing in %s noise; only %s noise have one", kind->title, owners.titles);
}

static void check_options(lua_State *L, const char *call, const Request *request, uint64_t given) {
    const NoiseSettings *settings = &request->settings;
    for (int at = 0; NOISE_OPTIONS[at].name; at++)
        if (given >> at & 1) check_belongs(L, call, settings->kind, NOISE_OPTIONS[at].name);
    if (!settings->hashed && was_given(given, "lattice") && !noise_kind_lists(settings->kind, "permutation"))
        bind_error(L, "%s: 'lattice' can be \"table\" only for %s noise", call,
                   owners_of("permutation").titles);
    if (settings->permutation && was_given(given, "seed"))
        bind_error(
            L, "%s: 'seed' cannot go with 'permutation', which replaces the table that a seed would shuffle",
            call);
    for (int axis = settings->dimensions; axis < request->period_count; axis++)
        if (settings->period[axis])
            bind_hint(
                L, "this noise has only %s dimensions, so a %s period changes nothing; add dimensions = %d",
                settings->dimensions == 2 ? "two" : "three", axis == AXIS_Z ? "third" : "fourth", axis + 1);
}

// A sum of a function's fields uses only these two of a noise's options.
static void check_options_of_function(lua_State *L, const char *call, uint64_t given) {
    for (int at = 0; NOISE_OPTIONS[at].name; at++) {
        const char *option = NOISE_OPTIONS[at].name;
        if (given >> at & 1 && strcmp(option, "seed") != 0 && strcmp(option, "frequency") != 0)
            bind_error(L, "%s: '%s' belongs to the noises that the basis function makes", call, option);
    }
}

static const NoiseKind *read_basis(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING)
        bind_refuse(L, index, "basis", "the name of a noise, or a function from a seed to a field");
    const char *names[NOISE_MAX_KINDS + 1] = {NULL};
    for (int i = 0; i < NOISE_KIND_COUNT; i++) names[i] = NOISE_KINDS[i].name;
    return &NOISE_KINDS[bind_choice(L, index, "basis", names)];
}

// Pushes the inputs of a noise's field, and gives their number: none, unless one is set at run time.
static int push_tuned(lua_State *L, const char *call, Request *request) {
    const int *tuned = request->tuned;
    if (memcmp(tuned, (int[TUNED_COUNT]){0}, sizeof request->tuned) == 0) return 0;
    Error error;
    if (tuned[TUNED_LACUNARITY] && !noise_can_wrap(&request->settings, NAN, &error)) bind_fail(L, &error);
    if (tuned[TUNED_JITTER] && request->settings.fold == FOLD_RIDGE)
        bind_error(L, "%s: jitter cannot be set at run time, since it decides the height of the ridges",
                   call);
    luaL_checkstack(L, TUNED_COUNT + LUA_MINSTACK, NULL);
    for (Tuned which = TUNED_SEED; which < TUNED_COUNT; which++) {
        if (tuned[which])
            lua_pushvalue(L, tuned[which]);
        else
            lua_pushnumber(L, which == TUNED_SEED ? 0 : *tuned_setting(&request->settings, which));
        if (tuned[which] && which == TUNED_SEED) bind_make_seed_field(L);
    }
    return TUNED_COUNT;
}

static int push_noise(lua_State *L, const char *call, Request *request, uint64_t given) {
    NoiseSettings *settings = &request->settings;
    settings->hashed = request->lattice == 1;
    check_options(L, call, request, given);
    Field *field = bind_make_field(L, OP_NOISE, push_tuned(L, call, request));
    Error error;
    field->data = noise_new(settings, &error);
    return field->data ? 1 : bind_fail(L, &error);
}

// Their upvalues are the kind's row or the Fold, and the call's name.
static int new_noise(lua_State *L) {
    const char *call = lua_tostring(L, lua_upvalueindex(2));
    Request request = {NOISE_DEFAULTS};
    request.settings.kind = &NOISE_KINDS[lua_tointeger(L, lua_upvalueindex(1))];
    return push_noise(L, call, &request, options_read(L, 1, call, NOISE_OPTIONS, &request));
}

static int new_sum(lua_State *L) {
    const char *call = lua_tostring(L, lua_upvalueindex(2));
    Request request = {NOISE_DEFAULTS};
    request.settings.fold = (Fold)lua_tointeger(L, lua_upvalueindex(1));
    request.settings.octaves = 5;
    uint64_t given = options_read(L, 1, call, SUM_OPTIONS, &request) >> (COUNT_OF(SUM_OPTIONS) - 1);
    if (request.basis && lua_isfunction(L, request.basis)) {
        check_options_of_function(L, call, given);
        return bind_push_sum_of_fields(L, &request.settings, request.tuned, request.basis);
    }
    if (request.basis) request.settings.kind = read_basis(L, request.basis);
    return push_noise(L, call, &request, given);
}

static int hash1(lua_State *L) {
    bind_hint_at_extra(L, 2, "noise.hash1 takes one number");
    lua_pushnumber(L, noise_hash1(bind_coordinate(L, 1, "n")));
    return 1;
}

static int noise1(lua_State *L) {
    bind_hint_at_extra(L, 3, "noise.noise1 takes x and a seed");
    double x = bind_coordinate(L, 1, "x"), seed = lua_isnoneornil(L, 2) ? 0 : bind_seed(L, 2, "the seed");
    if (lua_type(L, 2) == LUA_TNUMBER) seed = bind_coordinate(L, 2, "the seed"); // as given, as on the web
    lua_pushnumber(L, noise_noise1(x, seed));
    return 1;
}

static int fade(lua_State *L) {
    Fade name = (Fade)bind_choice(L, 1, "the fade", FADE_NAMES);
    double t = bind_coordinate(L, 2, "t");
    lua_Integer order = lua_isnoneornil(L, 3) ? 0 : bind_integer_in(L, 3, "the derivative", 0, 2);
    lua_pushnumber(L, (order == 0   ? fade_value(name, t)
                       : order == 1 ? fade_slope(name, t)
                                    : fade_curvature(name, t)) +
                          0);
    return 1;
}

static int permutation(lua_State *L) {
    uint8_t table[LATTICE_TABLE_SIZE];
    int entries[LATTICE_TABLE_SIZE];
    lattice_shuffle(lua_isnoneornil(L, 1) ? 0 : bind_seed(L, 1, "the seed"), table);
    for (int i = 0; i < LATTICE_TABLE_SIZE; i++) entries[i] = table[i];
    bind_push_integers(L, entries, LATTICE_TABLE_SIZE);
    return 1;
}

static void add_maker(lua_State *L, lua_CFunction maker, int which, const char *name) {
    lua_pushinteger(L, which);
    lua_pushfstring(L, "noise.%s", name);
    lua_pushcclosure(L, maker, 2);
    lua_setfield(L, -2, name);
}

void bind_open_noise(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"hash1", hash1}, {"noise1", noise1}, {"fade", fade}, {"permutation", permutation}, {NULL, NULL}};
    luaL_newlib(L, functions);
    for (int i = 0; i < NOISE_KIND_COUNT; i++) add_maker(L, new_noise, i, NOISE_KINDS[i].name);
    for (int fold = 0; SUM_NAMES[fold]; fold++) add_maker(L, new_sum, fold, SUM_NAMES[fold]);
    lua_setfield(L, -2, "noise");
}
