// An octave sum whose basis is a Lua function, built as a graph of the fields that it returns.
#include "base/memory.h"
#include "bind/field/field.h"
#include "bind/noise/seeds.h"

// Where the parts of a sum lie on the stack. Each is a number unless it holds an input, and
// is worked out in the order of noise_plan_octaves.
typedef struct {
    int seed, frequency, persistence, lacunarity;
    int scale, weight, total;
} Parts;

void bind_make_seed_field(lua_State *L) {
    const Seed *seed = bind_test(L, -1, &SEED_CLASS);
    Field *field = bind_make_field(L, OP_SEED, 0);
    Error error;
    if (!(field->data = memory_copy(seed, &error))) bind_fail(L, &error);
    lua_remove(L, -2);
}

static int place_number(lua_State *L, int tuned, double number) {
    if (!tuned) lua_pushnumber(L, number);
    return tuned ? tuned : lua_gettop(L);
}

static void update(lua_State *L, int target, int lua_operator, int operand) {
    lua_pushvalue(L, target);
    lua_pushvalue(L, operand);
    lua_arith(L, lua_operator);
    lua_replace(L, target);
}

static void push_derived_seed(lua_State *L, int seed, uint32_t name) {
    lua_pushvalue(L, seed);
    lua_pushinteger(L, name);
    bind_combine_seeds(L, SEED_DERIVE);
}

static void push_offset(lua_State *L, int seed, int axis) {
    push_derived_seed(L, seed, OCTAVE_OFFSET_NAME + axis);
    if (!lua_isinteger(L, -1)) {
        bind_make_seed_field(L);
        return;
    }
    lua_pushnumber(L, octave_offset((uint32_t)lua_tointeger(L, -1)));
    lua_remove(L, -2);
}

static void push_basis(lua_State *L, int function, int seed) {
    lua_pushvalue(L, function);
    lua_pushvalue(L, seed);
    lua_call(L, 1, 1);
    if (!bind_test(L, -1, &FIELD_CLASS)) bind_refuse(L, -1, "what the basis returns", "a field");
}

// Of the field on top of the stack, for a ridged sum.
static double basis_bound(lua_State *L) {
    Interval range = bind_field_range(L, bind_test(L, -1, &FIELD_CLASS), false);
    double bound = fmax(fabs(range.low), fabs(range.high));
    if (isinf(bound))
        bind_error(L,
                   "a ridged sum needs a basis with a finite range; clamp it, or give nb.field.from a range");
    return bound > 0 ? bound : 1;
}

static Parts place_parts(lua_State *L, const NoiseSettings *settings, const int *tuned) {
    lua_pushinteger(L, settings->seed);
    Parts parts = {tuned[TUNED_SEED] ? tuned[TUNED_SEED] : lua_gettop(L)};
    parts.frequency = place_number(L, tuned[TUNED_FREQUENCY], settings->frequency);
    parts.persistence = place_number(L, tuned[TUNED_PERSISTENCE], settings->persistence);
    parts.lacunarity = place_number(L, tuned[TUNED_LACUNARITY], settings->lacunarity);
    parts.total = place_number(L, 0, settings->normalize ? 0 : 1);
    int power = place_number(L, 0, 1);
    for (int k = 0; settings->normalize && k < settings->octaves; k++) {
        update(L, parts.total, LUA_OPADD, power);
        update(L, power, LUA_OPMUL, parts.persistence);
    }
    parts.scale = place_number(L, 0, 1);
    parts.weight = place_number(L, 0, 1);
    return parts;
}

int bind_push_sum_of_fields(lua_State *L, const NoiseSettings *settings, const int tuned[TUNED_COUNT],
                            int function) {
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    Parts parts = place_parts(L, settings, tuned);
    int seed = place_number(L, 0, 0), basis = place_number(L, 0, 0);
    lua_pushnumber(L, 0);
    for (int k = 0; k < settings->octaves; k++) {
        if (settings->decorrelate) {
            push_derived_seed(L, parts.seed, OCTAVE_SEED_NAME + k);
            lua_replace(L, seed);
        }
        if (k == 0 || settings->decorrelate) {
            push_basis(L, function, settings->decorrelate ? seed : parts.seed);
            lua_replace(L, basis);
        }
        lua_pushvalue(L, basis);
        double bound = settings->fold == FOLD_RIDGE ? basis_bound(L) : 1;
        lua_pushvalue(L, parts.scale);
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            if (settings->decorrelate)
                push_offset(L, seed, axis);
            else
                lua_pushnumber(L, 0);
        bind_make_field(L, OP_OCTAVE, operation_arity(OP_OCTAVE));
        lua_pushvalue(L, parts.weight);
        update(L, lua_gettop(L), LUA_OPDIV, parts.total);
        lua_pushnumber(L, settings->fold);
        lua_pushnumber(L, bound);
        bind_make_field(L, OP_ADD_OCTAVE, operation_arity(OP_ADD_OCTAVE));
        update(L, parts.scale, LUA_OPMUL, parts.lacunarity);
        update(L, parts.weight, LUA_OPMUL, parts.persistence);
    }
    lua_pushvalue(L, parts.frequency);
    bind_program(L, bind_make_field(L, OP_FREQUENCY, 2)); // a period that cannot wrap is refused at this line
    return 1;
}
