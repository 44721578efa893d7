// The functions that Lua 5.4 keeps from 5.2 when it is built to, as most distributions do. Its own call the C
// library, whose last digits differ between systems. These are within a few units in the last place.
#include <lauxlib.h>
#include <math.h>

#include "base/portable_math.h"
#include "script/repeatable/repeatable.h"

// From here on, exp(-x) is too small to change a sum with exp(x).
static const double LARGE = 20;

// Kahan's way to exp(x) - 1: the rounding error of the exponential cancels between the two factors.
static double exp_minus_one(double x) {
    double power = portable_exp(x);
    return power == 1 ? x : (power - 1) * (x / portable_log(power));
}

// In two steps, since exp(x) overflows before its half does.
static double half_exp(double x) {
    double root = portable_exp(x / 2);
    return root / 2 * root;
}

static int math_cosh(lua_State *L) {
    double size = fabs(luaL_checknumber(L, 1)), power = portable_exp(size);
    lua_pushnumber(L, size > LARGE ? half_exp(size) : (power + 1 / power) / 2);
    return 1;
}

static int math_sinh(lua_State *L) {
    double x = luaL_checknumber(L, 1), size = fabs(x), rise = exp_minus_one(size);
    lua_pushnumber(L, copysign(size > LARGE ? half_exp(size) : (rise + rise / (rise + 1)) / 2, x));
    return 1;
}

static int math_tanh(lua_State *L) {
    lua_pushnumber(L, portable_tanh(luaL_checknumber(L, 1)));
    return 1;
}

static int math_log10(lua_State *L) {
    lua_pushnumber(L, portable_log_base(luaL_checknumber(L, 1), 10));
    return 1;
}

void repeatable_install_old_math(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"cosh", math_cosh}, {"sinh", math_sinh}, {"tanh", math_tanh}, {"log10", math_log10}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
