// Reads seeds, and makes seed inputs, whose arithmetic wraps at 2^32, and so gives the seed that Lua's own
// would.
#include "bind/noise/seeds.h"

#include <math.h>

#include "base/memory.h"
#include "noise/random.h"
#include "script/repeatable/repeatable.h"

static const char TAKEN[] = "seeds taken";

static uint32_t take_default(lua_State *L, const Seed *seed) {
    Place place;
    luaL_checkstack(L, 3, NULL);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, TAKEN);
    bool is_first = lua_getfield(L, -1, seed_input_name(seed)) == LUA_TNIL;
    if (is_first && blame_place(L, &place)) {
        lua_pushstring(L, place.text);
        lua_setfield(L, -3, seed_input_name(seed));
    }
    lua_pop(L, 2);
    return seed->value;
}

int bind_seeds_taken(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, TAKEN);
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, TAKEN);
    return 1;
}

uint32_t bind_seed(lua_State *L, int index, const char *name) {
    const Seed *input = bind_test(L, index, &SEED_CLASS);
    if (input) return take_default(L, input);
    if (lua_type(L, index) == LUA_TSTRING)
        return seed_from_text(lua_tostring(L, index), lua_rawlen(L, index));
    if (lua_isinteger(L, index)) return (uint32_t)lua_tointeger(L, index);
    double number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    if (!isfinite(number) || number != floor(number))
        bind_refuse(L, index, name, "a whole number or a string");
    repeatable_check_seed(L, index, name);
    return (uint32_t)(int64_t)number;
}

void option_seed(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    *(uint32_t *)field = bind_seed(L, index, name);
}

static Seed *push_seed(lua_State *L, int count) {
    if (count > SEED_MAX_TERMS)
        bind_error(L, "a seed may be made from an input in at most %d steps", SEED_MAX_TERMS / 2);
    void **slot = bind_new(L, &SEED_CLASS);
    Error error;
    Seed *seed = *slot = memory_zeroed(1, sizeof *seed + count * sizeof(SeedTerm), &error);
    if (!seed) bind_fail(L, &error);
    return seed;
}

void bind_push_seed_input(lua_State *L, const SeedTerm *input) {
    Seed *seed = push_seed(L, 1);
    seed->terms[seed->count++] = *input;
    seed->value = input->number;
}

uint32_t bind_open_seed(lua_State *L, int index, const char *name) {
    const Seed *seed = bind_test(L, index, &SEED_CLASS);
    return seed ? seed->value : bind_seed(L, index, name);
}

const char *seed_input_name(const Seed *seed) {
    const SeedTerm *term = seed->terms;
    while (term->op != SEED_INPUT) term++;
    return term->name;
}

static uint32_t combined(SeedOp op, uint32_t first, uint32_t second) {
    switch (op) {
    case SEED_ADD: return first + second;
    case SEED_SUBTRACT: return first - second;
    case SEED_MULTIPLY: return first * second;
    case SEED_XOR: return first ^ second;
    default: return seed_derive(first, second);
    }
}

void bind_combine_seeds(lua_State *L, SeedOp op) {
    int first = lua_gettop(L) - 1;
    const Seed *parts[] = {bind_test(L, first, &SEED_CLASS), bind_test(L, first + 1, &SEED_CLASS)};
    uint32_t values[2];
    values[0] = bind_open_seed(L, first, "the seed");
    values[1] = bind_open_seed(L, first + 1, "the name");
    if (parts[0] || parts[1]) {
        Seed *seed = push_seed(L, (parts[0] ? parts[0]->count : 1) + (parts[1] ? parts[1]->count : 1) + 1);
        for (int i = 0; i < 2; i++) {
            if (!parts[i]) seed->terms[seed->count++] = (SeedTerm){SEED_NUMBER, values[i]};
            for (int k = 0; parts[i] && k < parts[i]->count; k++)
                seed->terms[seed->count++] = parts[i]->terms[k];
        }
        seed->terms[seed->count++] = (SeedTerm){op};
        seed->value = combined(op, values[0], values[1]);
    } else {
        lua_pushinteger(L, combined(op, values[0], values[1]));
    }
    lua_replace(L, first);
    lua_settop(L, first);
}

static int refuse(lua_State *L) {
    const Seed *seed = bind_test(L, 1, &SEED_CLASS);
    return bind_error(L,
                      "this needs the input '%s' as a plain value; a seed that is set at run time takes only "
                      "nb.seed, and + - * ~ with whole numbers",
                      seed_input_name(seed ? seed : bind_check(L, 2, &SEED_CLASS)));
}

static int operate(lua_State *L, SeedOp op) {
    lua_settop(L, 2);
    for (int index = 1; index <= 2; index++) {
        int is_whole = false;
        if (lua_type(L, index) == LUA_TNUMBER) lua_tointegerx(L, index, &is_whole);
        if (!is_whole && !bind_test(L, index, &SEED_CLASS)) return refuse(L);
    }
    bind_combine_seeds(L, op);
    return 1;
}

static int add(lua_State *L) { return operate(L, SEED_ADD); }
static int subtract(lua_State *L) { return operate(L, SEED_SUBTRACT); }
static int multiply(lua_State *L) { return operate(L, SEED_MULTIPLY); }
static int flip(lua_State *L) { return operate(L, SEED_XOR); }

static int negate(lua_State *L) {
    lua_pushinteger(L, 0);
    lua_insert(L, 1);
    return subtract(L);
}

static int to_text(lua_State *L) {
    const Seed *seed = bind_check(L, 1, &SEED_CLASS);
    lua_pushfstring(L, "seed (%I, %s input '%s')", (lua_Integer)seed->value,
                    seed->count == 1 ? "the" : "from the", seed_input_name(seed));
    return 1;
}

static int describe(lua_State *L) {
    const Seed *seed = bind_check(L, 1, &SEED_CLASS);
    lua_pushfstring(L, "%sthe seed input '%s'", seed->count == 1 ? "" : "a seed made from ",
                    seed_input_name(seed));
    return 1;
}

static const luaL_Reg METAMETHODS[] = {
    {"__add", add},     {"__sub", subtract},      {"__mul", multiply},     {"__bxor", flip},
    {"__unm", negate},  {"__div", refuse},        {"__idiv", refuse},      {"__mod", refuse},
    {"__pow", refuse},  {"__band", refuse},       {"__bor", refuse},       {"__shl", refuse},
    {"__shr", refuse},  {"__lt", refuse},         {"__le", refuse},        {"__concat", refuse},
    {"__bnot", refuse}, {"__describe", describe}, {"__tostring", to_text}, {NULL, NULL}};
const BindClass SEED_CLASS = {"seed", NULL, METAMETHODS, memory_free};
