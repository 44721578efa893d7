#include <lauxlib.h>
#include <math.h>
#include <string.h>

#include "base/portable_math.h"
#include "script/errors/failure.h"
#include "script/repeatable/repeatable.h"

static const char RANDOM_STATE[] = "noisebox.random_state";

// Lua's `^` calls pow by name, both as it runs and as it folds constants, and has no hook for another. A
// program's own definition comes before the C library's, whether Lua is linked statically or as a shared ELF
// library; on macOS it must be static. This must stay in a file that is linked for some other reason.
double pow(double x, double y) { return portable_pow(x, y); }

static int push_result(lua_State *L, double (*function)(double)) {
    lua_pushnumber(L, function(luaL_checknumber(L, 1)));
    return 1;
}

static int math_sin(lua_State *L) { return push_result(L, portable_sin); }
static int math_cos(lua_State *L) { return push_result(L, portable_cos); }
static int math_tan(lua_State *L) { return push_result(L, portable_tan); }
static int math_asin(lua_State *L) { return push_result(L, portable_asin); }
static int math_acos(lua_State *L) { return push_result(L, portable_acos); }
static int math_exp(lua_State *L) { return push_result(L, portable_exp); }

static int math_atan(lua_State *L) {
    lua_pushnumber(L, portable_atan2(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
    return 1;
}

static int math_log(lua_State *L) {
    if (lua_isnoneornil(L, 2)) return push_result(L, portable_log);
    double x = luaL_checknumber(L, 1), base = luaL_checknumber(L, 2);
    double result = portable_log_base(x, base);
    // A whole power of the base gives a whole number even if it was rounded, as 1.1^2 is.
    lua_pushnumber(L, isfinite(result) && portable_pow(base, round(result)) == x ? round(result) : result);
    return 1;
}

void repeatable_check_seed(lua_State *L, int index, const char *name) {
    double number = lua_isinteger(L, index) ? 0 : lua_tonumber(L, index);
    if (isfinite(number) && fabs(number) >= 0x1p53)
        failure_format(
            L,
            "%s, about %.6g, is too large for a float to hold every digit, so different seeds would "
            "give one world; use a whole number of up to 18 digits, with no point or exponent",
            name, number);
}

// Lua's own, the upvalue, takes the clock when it is given nothing.
static int math_randomseed(lua_State *L) {
    if (lua_isnone(L, 1)) lua_pushinteger(L, 0);
    for (int i = 1; i <= 2; i++) {
        if (lua_type(L, i) == LUA_TSTRING && lua_stringtonumber(L, lua_tostring(L, i))) lua_replace(L, i);
        repeatable_check_seed(L, i, "the seed");
    }
    // Checked here, since Lua's own no longer has a name to put in its message.
    luaL_checkinteger(L, 1);
    luaL_optinteger(L, 2, 0);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

int repeatable_random_state(lua_State *L) {
    lua_settop(L, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, RANDOM_STATE);
    char *state = lua_touserdata(L, 2);
    size_t size = lua_rawlen(L, 2);
    lua_pushlstring(L, state, size);
    if (lua_isnil(L, 1)) return 1;
    luaL_argcheck(L, lua_type(L, 1) == LUA_TSTRING && lua_rawlen(L, 1) == size, 1,
                  "not a state of math.random");
    memcpy(state, lua_tostring(L, 1), size);
    return 1;
}

void repeatable_install_math(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"sin", math_sin},   {"cos", math_cos}, {"tan", math_tan}, {"asin", math_asin}, {"acos", math_acos},
        {"atan", math_atan}, {"exp", math_exp}, {"log", math_log}, {NULL, NULL},
    };
    lua_getglobal(L, "math");
    luaL_setfuncs(L, functions, 0);
    repeatable_install_old_math(L);
    lua_getfield(L, -1, "randomseed");
    lua_getupvalue(L, -1, 1); // lmathlib.c keeps the generator's plain bytes there
    lua_setfield(L, LUA_REGISTRYINDEX, RANDOM_STATE);
    lua_pushcclosure(L, math_randomseed, 1);
    lua_pushvalue(L, -1);
    lua_call(L, 0, 0);
    lua_setfield(L, -2, "randomseed");
    lua_pop(L, 1);
}
