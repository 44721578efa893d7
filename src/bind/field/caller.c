// Calls the Lua functions of nb.field.from while a field is being evaluated.
#include <math.h>

#include "bind/field/field.h"

// The registry's key for a weak table from each Callback to the field that owns it.
static const char OWNERS = 0;

// Names the function's own line: the one that samples the field may be far from it, or the library's.
static _Noreturn void blame_function(lua_State *L, int field, const char *fault) {
    Place place;
    lua_getiuservalue(L, field, 1);
    if (!blame_definition(L, &place)) bind_error(L, "a field's function %s", fault);
    lua_pushfstring(L, "%s: this function %s", place.text, fault);
    lua_error(L);
    __builtin_unreachable();
}

static double call_function(void *context, const Callback *callback, const double point[AXIS_COUNT]) {
    lua_State *L = context;
    luaL_checkstack(L, 8, NULL);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &OWNERS);
    lua_rawgetp(L, -1, callback);
    lua_getiuservalue(L, -1, 1);
    for (int axis = 0; axis < callback->dimensions; axis++) lua_pushnumber(L, point[axis]);
    lua_call(L, callback->dimensions, 1);
    double value = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    if (isfinite(value) && value >= callback->range.low && value <= callback->range.high) {
        lua_pop(L, 3);
        return value;
    }
    int field = lua_absindex(L, -2);
    char fault[256];
    if (isfinite(value))
        snprintf(fault, sizeof fault, "gave %.14g at (%.14g, %.14g), outside its range of %g to %g", value,
                 point[0], point[1], callback->range.low, callback->range.high);
    else
        snprintf(fault, sizeof fault, "must return a finite number, but at (%.14g, %.14g) it gave %s",
                 point[0], point[1], bind_describe(L, -1));
    blame_function(L, field, fault);
}

Caller bind_caller(lua_State *L) { return (Caller){call_function, L}; }

void bind_own_callback(lua_State *L, const Callback *callback) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &OWNERS);
    lua_pushvalue(L, -2);
    lua_rawsetp(L, -2, callback);
    lua_pop(L, 1);
}

void bind_push_callback(lua_State *L, const Callback *callback) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &OWNERS);
    lua_rawgetp(L, -1, callback);
    lua_getiuservalue(L, -1, 1);
    lua_replace(L, -3);
    lua_pop(L, 1);
}

void bind_open_caller(lua_State *L) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &OWNERS);
}
