// canvas:scene, and nb.scene: between a scene and its picture.
#include "bind/scene/scene.h"

#include "base/limits.h"
#include "bind/grid/grid.h"
#include "bind/image/image.h"
#include "bind/modules.h"
#include "render/pick.h"
#include "render/renderer.h"

static void release(void *renderer) { renderer_free(renderer); }

static const BindClass RENDERER_CLASS = {"renderer", (const luaL_Reg[]){{NULL, NULL}}, NULL, release};

// Each Lua state has one, made when it is first needed.
static Renderer *shared_renderer(lua_State *L) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, (const void *)&RENDERER_CLASS.release) == LUA_TNIL) {
        void **slot = bind_new(L, &RENDERER_CLASS);
        Error error;
        if (!(*slot = renderer_new(&error))) bind_fail(L, &error);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, (const void *)&RENDERER_CLASS.release);
    }
    return bind_check(L, lua_gettop(L), &RENDERER_CLASS);
}

static int draw_scene(lua_State *L) {
    lua_settop(L, 3);
    Canvas *canvas = bind_canvas_to_draw_on(L);
    Point size = canvas_size(canvas), stretch = transform_stretch(&canvas->state.transform);
    double r[] = {0, 0, size.x, size.y};
    if (!lua_isnil(L, 3)) bind_numbers(L, 3, "the rectangle", 4, r);
    if (r[2] < 0 || r[3] < 0) return bind_error(L, "the rectangle's width and height must not be negative");
    Scene scene = bind_scene(L, 2);
    RenderTarget target = {canvas->image, canvas_pixel_box(canvas, r[0], r[1], r[2], r[3]),
                           canvas->state.clip, sqrt(stretch.x * stretch.y)};
    Error error;
    return renderer_draw(shared_renderer(L), &scene, &target, &error) ? 0 : bind_fail(L, &error);
}

// Arguments 2 and 3 are the picture's size.
static Lens read_lens(lua_State *L, Camera camera) {
    double width = bind_number_in(L, 2, "the width", 1e-6, LIMIT_COORDINATE);
    double height = bind_number_in(L, 3, "the height", 1e-6, LIMIT_COORDINATE);
    Lens lens;
    Error error;
    if (!lens_init(&lens, &camera, width, height, &error)) bind_fail(L, &error);
    return lens;
}

// Arguments 4 and 5 are a place in it.
static Ray read_ray(lua_State *L, Camera camera) {
    Lens lens = read_lens(L, camera);
    double x = bind_number_in(L, 4, "x", -LIMIT_COORDINATE, LIMIT_COORDINATE);
    return lens_ray(&lens, x, bind_number_in(L, 5, "y", -LIMIT_COORDINATE, LIMIT_COORDINATE));
}

static void push_vector(lua_State *L, Vector v) { bind_push_numbers(L, (double[]){v.x, v.y, v.z}, 3); }

static int project(lua_State *L) {
    Lens lens = read_lens(L, bind_camera(L, 1));
    double p[3];
    bind_numbers(L, 4, "the point", 3, p);
    Vector seen;
    if (!lens_project(&lens, (Vector){p[0], p[1], p[2]}, &seen)) return 0;
    lua_pushnumber(L, seen.x);
    lua_pushnumber(L, seen.y);
    lua_pushnumber(L, seen.z);
    return 3;
}

static int ray(lua_State *L) {
    Ray seen = read_ray(L, bind_camera(L, 1));
    push_vector(L, seen.origin);
    push_vector(L, seen.direction);
    return 2;
}

static void set_index(lua_State *L, const char *key, int index) {
    lua_pushinteger(L, index + 1);
    lua_setfield(L, -2, key);
}

static void set_vector(lua_State *L, const char *key, Vector v) {
    push_vector(L, v);
    lua_setfield(L, -2, key);
}

static int pick(lua_State *L) {
    static const Option OPTIONS[] = {{"see_through", option_boolean}, {NULL}};
    lua_settop(L, 6);
    Scene scene = bind_scene(L, 1);
    Ray seen = read_ray(L, scene.camera);
    bool see_through = false;
    options_read(L, 6, "scene.pick", OPTIONS, &see_through);
    Hit hit;
    Error error;
    if (!scene_pick(&scene, seen, see_through, &hit, &error)) return bind_fail(L, &error);
    if (hit.object < 0) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, 0, 7);
    set_index(L, "object", hit.object);
    set_index(L, "copy", hit.copy);
    set_index(L, "triangle", hit.triangle);
    set_vector(L, "position", hit.position);
    set_vector(L, "mesh_position", hit.mesh_position);
    set_vector(L, "normal", hit.normal);
    lua_pushnumber(L, hit.distance);
    lua_setfield(L, -2, "distance");
    return 1;
}

void bind_open_scene(lua_State *L) {
    bind_class(L, &RENDERER_CLASS);
    bind_add_methods(L, &IMAGE_CLASS, (const luaL_Reg[]){{"scene", draw_scene}, {NULL, NULL}});
    lua_newtable(L);
    luaL_setfuncs(L, (const luaL_Reg[]){{"project", project}, {"ray", ray}, {"pick", pick}, {NULL, NULL}}, 0);
    lua_setfield(L, -2, "scene");
}
