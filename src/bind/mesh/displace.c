// m:displace, which moves a mesh's vertices by a field.
#include "mesh/displace.h"

#include "bind/field/field.h"
#include "bind/mesh/mesh.h"
#include "mesh/origin.h"

// The coordinates are left on the stack.
static void list_vertices(lua_State *L, const Mesh *mesh, const double *axes[AXIS_COUNT]) {
    size_t count = (size_t)mesh->vertex_count;
    double *coordinates = bind_scratch(L, count, AXIS_COUNT * sizeof *coordinates);
    for (int axis = 0; axis < AXIS_COUNT; axis++) axes[axis] = coordinates + axis * count;
    for (size_t i = 0; i < count; i++) {
        double point[3];
        mesh_locate(mesh, mesh->positions[i], point);
        for (int axis = 0; axis < 3; axis++) coordinates[axis * count + i] = point[axis];
    }
}

static int displace(lua_State *L) {
    const Mesh *mesh = bind_check(L, 1, &MESH_CLASS);
    lua_settop(L, 2);
    Field *field = bind_test(L, 2, &FIELD_CLASS);
    if (!field) {
        if (lua_type(L, 2) != LUA_TNUMBER) bind_refuse(L, 2, "displace: the distance", "a field or a number");
        bind_number(L, 2, "displace: the distance");
        field = bind_make_field(L, OP_CONSTANT, 1);
    }
    const double *axes[AXIS_COUNT];
    list_vertices(L, mesh, axes);
    const double *distances = bind_sample_points(L, field, axes, mesh->vertex_count);
    void **slot = bind_new(L, &MESH_CLASS);
    Error error;
    return bind_mesh_result(L, slot, mesh_displace(mesh, distances, &error), &error);
}

void bind_mesh_displace(lua_State *L) {
    bind_add_methods(L, &MESH_CLASS, (const luaL_Reg[]){{"displace", displace}, {NULL, NULL}});
}
