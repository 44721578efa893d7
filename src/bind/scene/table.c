// Reads a scene's table.
#include "bind/color_field/texture.h"
#include "bind/scene/scene.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "bind/image/image.h"
#include "bind/mesh/mesh.h"

#define WITHIN_LIMITS .low = -LIMIT_COORDINATE, .high = LIMIT_COORDINATE
#define POSITIVE .low = 1 / LIMIT_COORDINATE, .high = LIMIT_COORDINATE

enum { WIDEST_LINE = 64, LONGEST_NAME = 64 };

static const Option CAMERA_OPTIONS[] = {
    {"position", option_vec3, offsetof(Camera, position), WITHIN_LIMITS},
    {"target", option_vec3, offsetof(Camera, target), WITHIN_LIMITS},
    {"up", option_vec3, offsetof(Camera, up), WITHIN_LIMITS},
    {"fov", option_double, offsetof(Camera, fov), .low = 1, .high = 170},
    {"orthographic", option_double, offsetof(Camera, orthographic), POSITIVE},
    {NULL},
};

static const Option LIGHT_OPTIONS[] = {
    {"direction", option_vec3, offsetof(Light, direction), WITHIN_LIMITS},
    {"color", option_color, offsetof(Light, color)},
    {"strength", option_float, offsetof(Light, strength), .high = 100},
    {"softness", option_float, offsetof(Light, softness), .high = 20},
    {"sky", option_color, offsetof(Light, sky)},
    {"ground", option_color, offsetof(Light, ground)},
    {"ambient", option_float, offsetof(Light, ambient), .high = 100},
    {NULL},
};

static const Option BACKDROP_OPTIONS[] = {
    {"top", option_color, offsetof(Backdrop, top)},
    {"bottom", option_color, offsetof(Backdrop, bottom)},
    {NULL},
};

static const Option FLOOR_OPTIONS[] = {
    {"height", option_float, offsetof(Floor, height), WITHIN_LIMITS},
    {"shadow", option_float, offsetof(Floor, shadow), .high = 1},
    {NULL},
};

static const Option OCCLUSION_OPTIONS[] = {
    {"radius", option_float, offsetof(Occlusion, radius), POSITIVE},
    {"strength", option_float, offsetof(Occlusion, strength), .high = 1},
    {NULL},
};

static bool is_false(lua_State *L, int index) { return lua_isboolean(L, index) && !lua_toboolean(L, index); }

// A table, or false. The struct starts with the bool that says which.
static void option_present(lua_State *L, int index, const char *name, const Option *option, void *field) {
    *(bool *)field = !is_false(L, index);
    if (*(bool *)field) option_table(L, index, name, option, field);
}

static void option_backdrop(lua_State *L, int index, const char *name, const Option *option, void *field) {
    Backdrop *backdrop = field;
    if (lua_type(L, index) == LUA_TSTRING)
        backdrop->top = backdrop->bottom = bind_color(L, index, name);
    else
        option_present(L, index, name, option, field);
}

static void option_samples(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    lua_Number samples = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : 0;
    if (samples != 1 && samples != 4) bind_refuse(L, index, name, "1 or 4");
    *(int *)field = (int)samples;
}

static void option_texture(lua_State *L, int index, const char *name, const Option *option, void *field) {
    bind_color_to_texture(L, index);
    option_object(L, index, name, option, field);
}

static const Option MATERIAL_OPTIONS[] = {
    {"casts_shadow", option_boolean, offsetof(Material, casts_shadow)}, // option_material expects it first
    {"color", option_color, offsetof(Material, color)},
    {"texture", option_texture, offsetof(Material, texture), .class = &IMAGE_CLASS},
    {"wrap", option_choice, offsetof(Material, wrap),
     .choices = (const char *const[]){"repeat", "clamp", "around", NULL}},
    {"gloss", option_float, offsetof(Material, gloss), .high = 1},
    {"opacity", option_float, offsetof(Material, opacity), .high = 1},
    {"deep_color", option_color, offsetof(Material, deep_color)},
    {"clarity", option_float, offsetof(Material, clarity), POSITIVE},
    {"unlit", option_boolean, offsetof(Material, unlit)},
    {"flat", option_boolean, offsetof(Material, flat)},
    {"two_sided", option_boolean, offsetof(Material, two_sided)},
    {NULL},
};

static void option_material(lua_State *L, int index, const char *name, const Option *option, void *field) {
    Material *material = field;
    bool chosen = options_read(L, index, name, option->nested, material) & 1;
    if (!chosen) material->casts_shadow = material_is_opaque(material);
}

static const Option INK_OPTIONS[] = {
    {"color", option_color, offsetof(Ink, color)},
    {"width", option_float, offsetof(Ink, width), .high = WIDEST_LINE},
    {NULL},
};

static void option_wireframe(lua_State *L, int index, const char *name, const Option *option, void *field) {
    if (is_false(L, index)) return;
    ((Ink *)field)->width = 1;
    option_table(L, index, name, option, field);
}

// Reads a list of tables into a block. That and the blocks of its items are kept alive by one table on the
// stack.
static void *read_list(lua_State *L, int index, const char *name, const char *item, const Option *options,
                       const void *defaults, size_t size, int *count) {
    *count = bind_pure_list(L, index, name);
    lua_newtable(L);
    int keeper = lua_gettop(L), kept = 0;
    char *items = bind_scratch(L, *count, size), label[LONGEST_NAME];
    lua_rawseti(L, keeper, ++kept);
    for (int i = 0; i < *count; i++) {
        snprintf(label, sizeof label, "%s %d", item, i + 1);
        if (lua_rawgeti(L, index, i + 1) != LUA_TTABLE) bind_refuse(L, keeper + 1, label, "a table");
        options_read(L, keeper + 1, label, options, memcpy(items + i * size, defaults, size));
        while (lua_gettop(L) > keeper + 1) lua_rawseti(L, keeper, ++kept);
        lua_pop(L, 1);
    }
    return items;
}

// Copies, objects and lines each start with their Placement.
static const Option COPY_OPTIONS[] = {
    {"color", option_color, offsetof(Copy, color)},
    {NULL, .nested = PLACEMENT_OPTIONS},
};

static void option_copies(lua_State *L, int index, const char *name, const Option *option, void *field) {
    SceneObject *object = field;
    object->copies =
        read_list(L, index, name, "copy", option->nested, &COPY_DEFAULTS, sizeof(Copy), &object->copy_count);
}

static void option_name(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option, (void)field;
    bind_string(L, index, name);
}

static const Option OBJECT_OPTIONS[] = {
    {"mesh", option_object, offsetof(SceneObject, mesh), .class = &MESH_CLASS, .required = true},
    {"material", option_material, offsetof(SceneObject, material), .nested = MATERIAL_OPTIONS},
    {"wireframe", option_wireframe, offsetof(SceneObject, wireframe), .nested = INK_OPTIONS},
    {"copies", option_copies, .nested = COPY_OPTIONS},
    {"name", option_name},
    {NULL, .nested = PLACEMENT_OPTIONS},
};

static void option_points(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    int count = bind_list(L, index, name);
    float *numbers = bind_scratch(L, count, sizeof(float));
    for (int i = 0; i < count; i++) {
        double number = lua_rawgeti(L, index, i + 1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        if (!(fabs(number) <= LIMIT_COORDINATE))
            bind_refuse(L, lua_gettop(L), name, "a flat list of numbers within 1e15 of zero");
        numbers[i] = (float)number;
        lua_pop(L, 1);
    }
    if (count % 3) bind_error(L, "%s must hold three numbers for each point, not %d in all", name, count);
    ((SceneLines *)field)->points = (const Vec3 *)numbers;
    ((SceneLines *)field)->point_count = count / 3;
}

static const Option LINES_OPTIONS[] = {
    {"points", option_points, .required = true},
    {"mode", option_choice, offsetof(SceneLines, mode),
     .choices = (const char *const[]){"segments", "path", "loop", "dots", NULL}},
    {"color", option_color, offsetof(SceneLines, ink.color)},
    {"width", option_float, offsetof(SceneLines, ink.width), .high = WIDEST_LINE},
    {"on_top", option_boolean, offsetof(SceneLines, on_top)},
    {NULL, .nested = PLACEMENT_OPTIONS},
};

static void option_objects(lua_State *L, int index, const char *name, const Option *option, void *field) {
    Scene *scene = field;
    scene->objects = read_list(L, index, name, "object", option->nested, &SCENE_OBJECT_DEFAULTS,
                               sizeof(SceneObject), &scene->object_count);
}

static void option_lines(lua_State *L, int index, const char *name, const Option *option, void *field) {
    Scene *scene = field;
    scene->lines = read_list(L, index, name, "lines", option->nested, &SCENE_LINES_DEFAULTS,
                             sizeof(SceneLines), &scene->lines_count);
    for (int i = 0; i < scene->lines_count; i++)
        if (scene->lines[i].mode == LINES_SEGMENTS && scene->lines[i].point_count % 2)
            bind_error(
                L,
                "lines %d: segments need points in pairs, not %d of them; for a chain, set mode = \"path\"",
                i + 1, scene->lines[i].point_count);
}

static const Option SCENE_OPTIONS[] = {
    {"objects", option_objects, .nested = OBJECT_OPTIONS},
    {"lines", option_lines, .nested = LINES_OPTIONS},
    {"camera", option_table, offsetof(Scene, camera), .nested = CAMERA_OPTIONS},
    {"light", option_table, offsetof(Scene, light), .nested = LIGHT_OPTIONS},
    {"backdrop", option_backdrop, offsetof(Scene, backdrop), .nested = BACKDROP_OPTIONS},
    {"floor", option_present, offsetof(Scene, floor), .nested = FLOOR_OPTIONS},
    {"occlusion", option_present, offsetof(Scene, occlusion), .nested = OCCLUSION_OPTIONS},
    {"samples", option_samples, offsetof(Scene, samples)},
    {"shadows", option_boolean, offsetof(Scene, shadows)},
    {"shadow_size", option_integer, offsetof(Scene, shadow_size), .low = SCENE_MIN_SHADOW_SIZE,
     .high = SCENE_MAX_SHADOW_SIZE},
    {NULL},
};

Scene bind_scene(lua_State *L, int index) {
    Scene scene = SCENE_DEFAULTS;
    if (!lua_istable(L, index)) bind_refuse(L, index, "the scene", "a table");
    options_read(L, index, "the scene", SCENE_OPTIONS, &scene);
    return scene;
}

Camera bind_camera(lua_State *L, int index) {
    Camera camera = SCENE_DEFAULTS.camera;
    if (!lua_istable(L, index)) bind_refuse(L, index, "the camera", "a table");
    options_read(L, index, "the camera", CAMERA_OPTIONS, &camera);
    return camera;
}
