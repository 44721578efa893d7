#include "bind/volume/cloud.h"

#include "base/limits.h"
#include "base/memory.h"
#include "bind/image/image.h"
#include "bind/scene/scene.h"
#include "bind/volume/volume.h"
#include "render/cloud/cloud.h"

static const BindClass CLOUD_CLASS = {"lit cloud", NULL, NULL, memory_free};

// Takes the volume, the density, and a scene for its light.
static int light_cloud(lua_State *L) {
    const Volume *volume = bind_check(L, 1, &VOLUME_CLASS);
    double density = bind_number_in(L, 2, "the density", 0, DBL_MAX);
    Scene scene = bind_scene(L, 3);
    void **slot = bind_new(L, &CLOUD_CLASS);
    Error error;
    return (*slot = cloud_new(volume, density, &scene.light, &error)) ? 1 : bind_fail(L, &error);
}

static int draw_cloud(lua_State *L) {
    const Cloud *cloud = bind_check(L, 1, &CLOUD_CLASS);
    Camera camera = bind_camera(L, 2);
    int width = (int)bind_integer_in(L, 3, "the width", 1, LIMIT_SIDE);
    int height = (int)bind_integer_in(L, 4, "the height", 1, LIMIT_SIDE);
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    bool drawn = (*slot = image_new(width, height, &error)) && cloud_draw(cloud, &camera, *slot, &error);
    return drawn ? 1 : bind_fail(L, &error);
}

void bind_open_cloud(lua_State *L) {
    bind_class(L, &CLOUD_CLASS);
    luaL_setfuncs(
        L, (const luaL_Reg[]){{"light_cloud", light_cloud}, {"draw_cloud", draw_cloud}, {NULL, NULL}}, 0);
}
