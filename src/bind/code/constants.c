// The numbers and names that exported code shares with the host, so that each is written down once.
#include "base/limits.h"
#include "base/math/hyperbolic.h"
#include "bind/code/code.h"
#include "bind/code/lists.h"
#include "bind/noise/names.h"
#include "field/graph/operation.h"
#include "field/graph/primitive.h"
#include "noise/kinds.h"
#include "noise/slant.h"

// A Constant is two numbers in the list.
#define NUMBERS(name)                                                                                        \
    { #name, (const double *)&(name), sizeof(name) }

static const struct {
    const char *name;
    const double *numbers;
    size_t size;
} MATHEMATICS[] = {
    NUMBERS(SHORT_HALF_PI), NUMBERS(HALF_PI),        NUMBERS(HALF_PI_REST), NUMBERS(TWO_OVER_PI),
    NUMBERS(SIN_TERMS),     NUMBERS(COS_TERMS),      NUMBERS(ATAN_TERMS),   NUMBERS(ATAN_STEPS),
    NUMBERS(LN2),           NUMBERS(EXP_STEP),       NUMBERS(EXP_TERMS),    NUMBERS(EXP_STEPS),
    NUMBERS(LOG_TERMS),     NUMBERS(LOG_STEP_TERMS), NUMBERS(LOG_STEPS),    NUMBERS(EXP_STEPS_PER_UNIT),
    NUMBERS(TANH_TERMS),
};

static void add_dimensions(lua_State *L) {
    lua_newtable(L);
    for (int dimensions = LEAST_DIMENSIONS; dimensions <= AXIS_COUNT; dimensions++) {
        lua_newtable(L);
        set_numbers(L, "gradients", (const double *)gradients_in(dimensions), 16 * dimensions);
        set_number(L, "skew", simplex_skew(dimensions));
        set_number(L, "unskew", simplex_unskew(dimensions));
        set_number(L, "gain", simplex_gain(dimensions));
        lua_rawseti(L, -2, dimensions);
    }
    lua_setfield(L, -2, "dimensions");
}

// Leaves the list on the stack too.
static void add_list(lua_State *L, const char *key) {
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, key);
}

static void add_name(lua_State *L, const char *name) {
    lua_pushstring(L, name);
    append(L);
}

// By these, the tests find whatever has no description.
static void add_names(lua_State *L) {
    static const struct {
        const char *key;
        const char *const *names;
    } CHOICES[] = {
        {"sums", SUM_NAMES}, {"fades", FADE_NAMES}, {"outputs", OUTPUT_NAMES}, {"metrics", METRIC_NAMES}};
    for (int i = 0; i < COUNT_OF(CHOICES); i++) {
        add_list(L, CHOICES[i].key);
        for (const char *const *name = CHOICES[i].names; *name; name++) add_name(L, *name);
        lua_pop(L, 1);
    }
    add_list(L, "kinds");
    for (int i = 0; i < NOISE_KIND_COUNT; i++) add_name(L, NOISE_KINDS[i].name);
    lua_pop(L, 1);
    add_list(L, "operations");
    for (int i = 0; i < OPERATION_COUNT; i++) add_name(L, OPERATIONS[i].name);
    lua_pop(L, 1);
    add_list(L, "primitives");
    for (int i = 0; i < PRIMITIVE_COUNT; i++) add_name(L, PRIMITIVES[i].name);
    lua_pop(L, 1);
}

int code_constants(lua_State *L) {
    lua_newtable(L);
    for (int i = 0; i < COUNT_OF(MATHEMATICS); i++)
        set_numbers(L, MATHEMATICS[i].name, MATHEMATICS[i].numbers,
                    (int)(MATHEMATICS[i].size / sizeof(double)));
    set_words(L, "steps", LATTICE_STEPS, AXIS_COUNT);
    set_words(L, "spreads", LATTICE_SPREADS, AXIS_COUNT);
    set_words(L, "mixes", (uint32_t[]){LATTICE_MIX_FIRST, LATTICE_MIX_SECOND}, 2);
    add_dimensions(L);
    add_names(L);
    return 1;
}
