// nb.input: the numbers and seeds that exported code is given at run time.
#include <string.h>

#include "base/memory.h"
#include "bind/field/tunable.h"
#include "bind/modules.h"
#include "bind/noise/seeds.h"

static void read_name(lua_State *L, char name[INPUT_NAME_SIZE]) {
    const char *given = bind_string(L, 1, "an input's name");
    size_t length = strlen(given);
    if (length == 0 || length >= INPUT_NAME_SIZE)
        bind_error(L, "an input's name must have 1 to %d bytes, not %zu", INPUT_NAME_SIZE - 1, length);
    memcpy(name, given, length + 1);
}

// As { 0, 1 } or as { min = 0, max = 1 }.
static Interval read_limits(lua_State *L, int index) {
    static const Option OPTIONS[] = {
        {"min", option_double, offsetof(Interval, low)},
        {"max", option_double, offsetof(Interval, high)},
        {NULL},
    };
    Interval range = INTERVAL_ALL;
    if (!lua_istable(L, index) || lua_rawlen(L, index) == 0) {
        options_read(L, index, "nb.input.number", OPTIONS, &range);
        return range;
    }
    double pair[2];
    bind_pure_list(L, index, "nb.input.number: { min, max }");
    bind_numbers(L, index, "nb.input.number: { min, max }", 2, pair);
    return (Interval){pair[0], pair[1]};
}

static int number_input(lua_State *L) {
    NumberInput input = {0};
    read_name(L, input.name);
    input.value = bind_number(L, 2, "an input's default") + 0;
    input.range = read_limits(L, 3);
    if (input.range.low > input.range.high)
        bind_error(L, "the input '%s' has a min (%g) above its max (%g)", input.name, input.range.low,
                   input.range.high);
    if (!interval_holds(input.range, input.value))
        bind_error(L, "the default of the input '%s' must be from %g to %g, not %.14g", input.name,
                   input.range.low, input.range.high, input.value);
    Field *field = bind_make_field(L, OP_INPUT, 0);
    Error error;
    if (!(field->data = memory_alloc(1, sizeof input, &error))) return bind_fail(L, &error);
    *(NumberInput *)field->data = input;
    return 1;
}

static int seed_input(lua_State *L) {
    SeedTerm term = {SEED_INPUT};
    read_name(L, term.name);
    if (bind_test(L, 2, &SEED_CLASS)) bind_refuse(L, 2, "an input's default", "a whole number or a string");
    term.number = bind_seed(L, 2, "an input's default");
    bind_push_seed_input(L, &term);
    return 1;
}

static int default_of(lua_State *L) {
    lua_settop(L, 1);
    const Seed *seed = bind_test(L, 1, &SEED_CLASS);
    if (seed) lua_pushinteger(L, seed->value);
    if (bind_test_tunable(L, 1)) lua_pushnumber(L, bind_default_of(L, 1));
    return 1;
}

void bind_open_input(lua_State *L) {
    static const luaL_Reg functions[] = {{"number", number_input}, {"seed", seed_input}, {NULL, NULL}};
    static const luaL_Reg support[] = {
        {"default_of", default_of}, {"seeds_taken", bind_seeds_taken}, {NULL, NULL}};
    bind_class(L, &SEED_CLASS);
    luaL_newlib(L, functions);
    lua_setfield(L, -2, "input");
    luaL_getsubtable(L, -1, "support");
    luaL_setfuncs(L, support, 0);
    lua_pop(L, 1);
}
