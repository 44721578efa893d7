// Gathers the bindings for fields.
#include "bind/field/field.h"
#include "bind/modules.h"

void bind_open_field(lua_State *L) {
    bind_class(L, &FIELD_CLASS);
    bind_open_caller(L);
    lua_newtable(L);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        lua_pushinteger(L, axis);
        bind_make_field(L, OP_COORDINATE, 1);
        lua_setfield(L, -2, AXIS_NAMES[axis]);
    }
    bind_open_field_operations(L);
    bind_open_field_sampling(L);
    bind_open_field_range(L);
    bind_open_field_points(L);
    bind_open_field_from(L);
    lua_setfield(L, -2, "field");
}
