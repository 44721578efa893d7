// Gathers the bindings for colour fields, and the part of native.support from which the library makes them.
#include "bind/color_field/blending.h"
#include "bind/color_field/color_field.h"
#include "bind/image/image.h"
#include "bind/modules.h"
#include "image/ramp.h"

static int new_color_field(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    bind_make_color_field(L);
    return 1;
}

static int get_parts(lua_State *L) {
    bind_check(L, 1, &COLOR_FIELD_CLASS);
    lua_getiuservalue(L, 1, 1);
    return 1;
}

static int list_stops(lua_State *L) {
    Ramp ramp;
    lua_settop(L, 1);
    option_ramp(L, 1, "the ramp", NULL, &ramp);
    lua_createtable(L, ramp.count, 0);
    for (int stop = 0; stop < ramp.count; stop++) {
        bind_push_numbers(L, &ramp.positions[stop], 1);
        bind_push_color(L, ramp.colors[stop]);
        lua_rawseti(L, -2, 2);
        lua_rawseti(L, -2, stop + 1);
    }
    return 1;
}

static int refuse_color(lua_State *L) {
    bind_color(L, 1, bind_string(L, 2, "the name"));
    return 0;
}

// Its upvalue is the metamethod's name.
static int apply_operator(lua_State *L) { return bind_blend_colors(L, lua_tostring(L, lua_upvalueindex(1))); }

static void add_operators(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &COLOR_FIELD_CLASS);
    for (int op = 0; op < OPERATION_COUNT; op++) {
        if (OPERATIONS[op].call != CALL_OPERATOR) continue;
        lua_pushstring(L, OPERATIONS[op].name);
        lua_pushcclosure(L, apply_operator, 1);
        lua_setfield(L, -2, OPERATIONS[op].name);
    }
    lua_pop(L, 1);
}

// Its upvalues are the methods of plain fields, and the usual refusal of a method.
static int refuse_method(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL)
        bind_error(L,
                   "%s is for a field of numbers, not a colour field; use it before colouring, or on one of "
                   "c:channels()",
                   lua_tostring(L, 2));
    lua_copy(L, lua_upvalueindex(2), -1);
    lua_insert(L, 1);
    lua_call(L, 2, 0);
    return 0;
}

static void explain_missing_methods(lua_State *L) {
    bind_push_method_tables(L);
    lua_getfield(L, -1, COLOR_FIELD_CLASS.name);
    lua_getmetatable(L, -1);
    lua_getfield(L, -3, FIELD_CLASS.name);
    lua_getfield(L, -2, "__index");
    lua_pushcclosure(L, refuse_method, 2);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 3);
}

void bind_open_color_field(lua_State *L) {
    static const luaL_Reg functions[] = {{"new", new_color_field},
                                         {"parts", get_parts},
                                         {"stops", list_stops},
                                         {"refuse_color", refuse_color},
                                         {"set_blending", bind_set_blending},
                                         {NULL, NULL}};
    bind_class(L, &COLOR_FIELD_CLASS);
    add_operators(L);
    explain_missing_methods(L);
    luaL_getsubtable(L, -1, "support");
    luaL_newlib(L, functions);
    bind_open_color_moves(L);
    bind_open_color_sampling(L);
    lua_setfield(L, -2, "color_fields");
    lua_pop(L, 1);
}
