// Gathers the bindings for volumes and cube maps.
#include "bind/modules.h"
#include "bind/volume/arithmetic.h"
#include "bind/volume/cloud.h"
#include "bind/volume/parts.h"
#include "bind/volume/sampling.h"
#include "bind/volume/volume.h"

void bind_open_volume(lua_State *L) {
    bind_class(L, &VOLUME_CLASS);
    bind_class(L, &CUBEMAP_CLASS);
    bind_class(L, &VOLUME_ORIGIN_CLASS);
    bind_add_methods(L, &VOLUME_CLASS, VOLUME_PART_METHODS);
    bind_add_methods(L, &CUBEMAP_CLASS, CUBEMAP_PART_METHODS);
    bind_open_volume_sampling(L);
    bind_open_volume_arithmetic(L);
    luaL_getsubtable(L, -1, "support");
    luaL_getsubtable(L, -1, "volumes");
    luaL_setfuncs(L, VOLUME_PART_FUNCTIONS, 0);
    bind_open_cloud(L);
    lua_pop(L, 2);
}
