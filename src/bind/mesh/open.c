// Gathers the bindings for meshes.
#include "bind/mesh/mesh.h"
#include "bind/modules.h"

void bind_open_mesh(lua_State *L) {
    bind_class(L, &MESH_CLASS);
    bind_mesh_paint(L);
    lua_newtable(L);
    luaL_setfuncs(L, (luaL_Reg[]){{"new", bind_mesh_from_lists}, {"merge", bind_mesh_merge}, {NULL, NULL}},
                  0);
    bind_mesh_terrain(L);
    bind_mesh_shapes(L);
    bind_mesh_surface(L);
    lua_setfield(L, -2, "mesh");
    bind_mesh_displace(L);
    bind_grid_contours(L);
}
