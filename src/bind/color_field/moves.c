// Gives colour fields every method that moves a field, from the table of operations.
#include "bind/color_field/color_field.h"

// Pushes a field like the one at index `model`, but with the field on top of the stack, which it replaces, as
// its first input.
static void move_like(lua_State *L, int model) {
    const Field *move = bind_test(L, model, &FIELD_CLASS);
    luaL_checkstack(L, OPERATION_MAX_INPUTS + 1, NULL);
    lua_getiuservalue(L, model, 1);
    int inputs = lua_gettop(L);
    for (int i = 2; i <= move->input_count; i++) lua_rawgeti(L, inputs, i);
    lua_remove(L, inputs);
    bind_make_field(L, move->op, move->input_count);
}

// Its upvalue is the field's method. That is tried on the whole, so that the arguments are checked once, and
// against all of the channels together.
static int move(lua_State *L) {
    enum { COLOR = 1, PARTS, MOVED_WHOLE, MOVED_PARTS };
    const ColorField *color = bind_check(L, COLOR, &COLOR_FIELD_CLASS);
    int given = lua_gettop(L);
    lua_getiuservalue(L, COLOR, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_rawgeti(L, -2, COLOR_CHANNELS + 1);
    lua_rotate(L, PARTS, 3);
    lua_call(L, given, 1);
    lua_newtable(L);
    for (int part = 1; lua_rawgeti(L, PARTS, part) != LUA_TNIL; part++) {
        const Field *field = bind_test(L, -1, &FIELD_CLASS);
        if (field == color->whole)
            lua_copy(L, MOVED_WHOLE, -1);
        else if (field)
            move_like(L, MOVED_WHOLE);
        lua_rawseti(L, MOVED_PARTS, part);
    }
    lua_settop(L, MOVED_PARTS);
    bind_make_color_field(L);
    return 1;
}

void bind_open_color_moves(lua_State *L) {
    bind_push_method_tables(L);
    lua_getfield(L, -1, COLOR_FIELD_CLASS.name);
    lua_getfield(L, -2, FIELD_CLASS.name);
    for (int op = 0; op < OPERATION_COUNT; op++) {
        if (OPERATIONS[op].role != ROLE_MOVE) continue;
        lua_pushstring(L, OPERATIONS[op].name);
        if (lua_rawget(L, -2) == LUA_TNIL) { // a move that only the sums use
            lua_pop(L, 1);
            continue;
        }
        lua_pushcclosure(L, move, 1);
        lua_setfield(L, -3, OPERATIONS[op].name);
    }
    lua_pop(L, 3);
}
