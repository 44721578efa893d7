// The mesh class: reading a mesh, and making new ones from it.
#include "bind/mesh/mesh.h"

#include "mesh/combine.h"
#include "mesh/origin.h"

int bind_mesh_result(lua_State *L, void **slot, Mesh *mesh, const Error *error) {
    *slot = mesh;
    return mesh ? 1 : bind_fail(L, error);
}

static void read_each(lua_State *L, int index, const char *name, const Option *option, int count,
                      double *numbers) {
    bool listed = lua_istable(L, index);
    if (listed) bind_numbers(L, index, name, count, numbers);
    for (int i = 0; i < count; i++) {
        if (listed) lua_rawgeti(L, index, i + 1);
        numbers[i] = bind_number_in(L, listed ? lua_gettop(L) : index, name, option->low, option->high);
        if (listed) lua_pop(L, 1);
    }
}

void option_per_axis(lua_State *L, int index, const char *name, const Option *option, void *field) {
    double numbers[3];
    read_each(L, index, name, option, 3, numbers);
    *(Vec3 *)field = (Vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
}

void option_per_side(lua_State *L, int index, const char *name, const Option *option, void *field) {
    read_each(L, index, name, option, 2, field);
}

const Option PLACEMENT_OPTIONS[] = {
    {"position", option_vec3, offsetof(Placement, position)},
    {"rotation", option_vec3, offsetof(Placement, rotation)},
    {"scale", option_per_axis, offsetof(Placement, scale), .low = -1e15, .high = 1e15},
    {NULL},
};

static void push_floats(lua_State *L, const float *values, int count) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, values[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static void push_vec3(lua_State *L, Vec3 v) { push_floats(L, (float[]){v.x, v.y, v.z}, 3); }

static void push_position(lua_State *L, const Mesh *mesh, Vec3 position) {
    double point[3];
    mesh_locate(mesh, position, point);
    bind_push_numbers(L, point, 3);
}

static int counts(lua_State *L) {
    const Mesh *mesh = bind_check(L, 1, &MESH_CLASS);
    lua_pushinteger(L, mesh->vertex_count);
    lua_pushinteger(L, mesh->triangle_count);
    return 2;
}

static int bounds(lua_State *L) {
    const Mesh *mesh = bind_check(L, 1, &MESH_CLASS);
    push_position(L, mesh, mesh->low);
    push_position(L, mesh, mesh->high);
    return 2;
}

static int vertex(lua_State *L) {
    const Mesh *mesh = bind_check(L, 1, &MESH_CLASS);
    lua_Integer i = bind_integer_in(L, 2, "the vertex's number", 1, mesh->vertex_count) - 1;
    lua_createtable(L, 0, 5);
    push_position(L, mesh, mesh->positions[i]);
    lua_setfield(L, -2, "position");
    push_vec3(L, mesh->normals[i]);
    lua_setfield(L, -2, "normal");
    if (mesh->colors) {
        push_vec3(L, mesh->colors[i]);
        lua_setfield(L, -2, "color");
    }
    if (mesh->texcoords) {
        push_floats(L, (float[]){mesh->texcoords[i].u, mesh->texcoords[i].v}, 2);
        lua_setfield(L, -2, "texcoord");
    }
    if (mesh->occlusion) {
        lua_pushnumber(L, mesh->occlusion[i]);
        lua_setfield(L, -2, "occlusion");
    }
    return 1;
}

static int triangle(lua_State *L) {
    const Mesh *mesh = bind_check(L, 1, &MESH_CLASS);
    lua_Integer i = bind_integer_in(L, 2, "the triangle's number", 1, mesh->triangle_count) - 1;
    for (int corner = 0; corner < 3; corner++) lua_pushinteger(L, mesh->indices[3 * i + corner] + 1);
    return 3;
}

static int transform(lua_State *L) {
    const Mesh *mesh = bind_check(L, 1, &MESH_CLASS);
    Placement placement = PLACEMENT_NONE;
    options_read(L, 2, "mesh:transform", PLACEMENT_OPTIONS, &placement);
    double position[3] = {0};
    if (lua_istable(L, 2) && lua_getfield(L, 2, "position") != LUA_TNIL)
        bind_numbers(L, lua_gettop(L), "position", 3, position);
    void **slot = bind_new(L, &MESH_CLASS);
    Error error;
    return bind_mesh_result(L, slot, mesh_transform(mesh, placement, position, &error), &error);
}

int bind_mesh_merge(lua_State *L) {
    int count = bind_pure_list(L, 1, "the meshes");
    const Mesh **parts = bind_scratch(L, count, sizeof(const Mesh *));
    void **slot = bind_new(L, &MESH_CLASS);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, 1, i + 1);
        parts[i] = bind_test(L, -1, &MESH_CLASS);
        if (!parts[i]) bind_refuse(L, lua_gettop(L), "each thing to merge", "a mesh");
        lua_pop(L, 1);
    }
    Error error;
    return bind_mesh_result(L, slot, mesh_merge(parts, count, &error), &error);
}

static void release(void *mesh) { mesh_free(mesh); }

static const luaL_Reg METHODS[] = {
    {"counts", counts},     {"bounds", bounds},       {"vertex", vertex},
    {"triangle", triangle}, {"transform", transform}, {NULL, NULL},
};

const BindClass MESH_CLASS = {"mesh", METHODS, NULL, release};
