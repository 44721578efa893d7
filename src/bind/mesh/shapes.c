// The bindings of the lathe and the simple shapes.
#include "base/limits.h"
#include "bind/mesh/mesh.h"
#include "mesh/box.h"
#include "mesh/globe.h"
#include "mesh/lathe.h"

#define POSITIVE .low = 1 / LIMIT_COORDINATE, .high = LIMIT_COORDINATE
#define NOT_NEGATIVE .low = 0, .high = LIMIT_COORDINATE
#define SEGMENTS .low = 3, .high = LATHE_MAX_SEGMENTS

static void read_profile(lua_State *L, Lathe *lathe) {
    int count = bind_pure_list(L, 1, "the profile");
    if (count < 2 || count > LATHE_MAX_POINTS)
        bind_error(L, "the profile must have from 2 to %d points, not %d", LATHE_MAX_POINTS, count);
    ProfilePoint *points = bind_scratch(L, count, sizeof *points);
    for (int i = 0; i < count; i++) {
        double pair[2];
        lua_rawgeti(L, 1, i + 1);
        bind_numbers(L, lua_gettop(L), "each point of the profile", 2, pair);
        lua_pop(L, 1);
        if (fabs(pair[0]) > LIMIT_COORDINATE || fabs(pair[1]) > LIMIT_COORDINATE)
            bind_error(L, "point %d of the profile is {%g, %g}, but neither may be beyond %g", i + 1, pair[0],
                       pair[1], LIMIT_COORDINATE);
        points[i] = (ProfilePoint){pair[0], pair[1]};
    }
    profile_settle_zeros(points, count);
    for (int i = 0; i < count; i++)
        if (points[i].radius < 0)
            bind_error(L, "point %d of the profile is {%g, %g}, but a radius cannot be negative", i + 1,
                       points[i].radius, points[i].y);
    lathe->points = points;
    lathe->point_count = count;
}

static int lathe(lua_State *L) {
    static const Option OPTIONS[] = {
        {"segments", option_integer, offsetof(Lathe, segments), SEGMENTS},
        {"smooth", option_integer, offsetof(Lathe, smooth), .low = 1, .high = LATHE_MAX_SMOOTH},
        {"occlusion", option_boolean, offsetof(Lathe, occlusion)},
        {NULL},
    };
    Lathe shape = {.segments = 64, .smooth = 1};
    lua_settop(L, 2);
    options_read(L, 2, "mesh.lathe", OPTIONS, &shape);
    read_profile(L, &shape);
    void **slot = bind_new(L, &MESH_CLASS);
    Error error;
    return bind_mesh_result(L, slot, lathe_build(&shape, &error), &error);
}

static int box(lua_State *L) {
    static const Option OPTIONS[] = {
        {"size", option_per_axis, offsetof(Box, size), POSITIVE},
        {"bevel", option_float, offsetof(Box, bevel), NOT_NEGATIVE},
        {"segments", option_integer, offsetof(Box, segments), .low = 1, .high = BOX_MAX_SEGMENTS},
        {NULL},
    };
    Box shape = {.size = {1, 1, 1}, .segments = 2};
    options_read(L, 1, "mesh.box", OPTIONS, &shape);
    void **slot = bind_new(L, &MESH_CLASS);
    Error error;
    return bind_mesh_result(L, slot, box_build(&shape, &error), &error);
}

static int plane(lua_State *L) {
    static const Option OPTIONS[] = {{"size", option_per_side, 0, POSITIVE}, {NULL}};
    double size[2] = {1, 1};
    options_read(L, 1, "mesh.plane", OPTIONS, size);
    void **slot = bind_new(L, &MESH_CLASS);
    Error error;
    return bind_mesh_result(L, slot, box_plane((float)size[0], (float)size[1], &error), &error);
}

typedef struct {
    double radius, top_radius, height;
    int segments;
} Round;

static const Round ROUND_DEFAULTS = {.radius = 0.5, .height = 1, .segments = 32};

static int sphere(lua_State *L) {
    static const Option OPTIONS[] = {
        {"radius", option_double, offsetof(Round, radius), POSITIVE},
        {"segments", option_integer, offsetof(Round, segments), SEGMENTS},
        {NULL},
    };
    Round shape = ROUND_DEFAULTS;
    options_read(L, 1, "mesh.sphere", OPTIONS, &shape);
    void **slot = bind_new(L, &MESH_CLASS);
    Error error;
    return bind_mesh_result(L, slot, lathe_sphere(shape.radius, shape.segments, &error), &error);
}

static int globe(lua_State *L) {
    static const Option OPTIONS[] = {
        {"radius", option_double, offsetof(Round, radius), POSITIVE},
        {"segments", option_integer, offsetof(Round, segments), .low = 1, .high = GLOBE_MAX_SEGMENTS},
        {NULL},
    };
    Round shape = ROUND_DEFAULTS;
    options_read(L, 1, "mesh.globe", OPTIONS, &shape);
    void **slot = bind_new(L, &MESH_CLASS);
    Error error;
    return bind_mesh_result(L, slot, globe_build(shape.radius, shape.segments, &error), &error);
}

static int cone(lua_State *L) {
    static const Option OPTIONS[] = {
        {"radius", option_double, offsetof(Round, radius), NOT_NEGATIVE},
        {"top_radius", option_double, offsetof(Round, top_radius), NOT_NEGATIVE},
        {"height", option_double, offsetof(Round, height), POSITIVE},
        {"segments", option_integer, offsetof(Round, segments), SEGMENTS},
        {NULL},
    };
    Round shape = ROUND_DEFAULTS;
    options_read(L, 1, "mesh.cone", OPTIONS, &shape);
    if (shape.radius == 0 && shape.top_radius == 0)
        return bind_error(L, "a cone's radius and top_radius cannot both be 0");
    void **slot = bind_new(L, &MESH_CLASS);
    Error error;
    Mesh *mesh = lathe_cone(shape.radius, shape.top_radius, shape.height, shape.segments, &error);
    return bind_mesh_result(L, slot, mesh, &error);
}

void bind_mesh_shapes(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"lathe", lathe}, {"box", box},   {"plane", plane}, {"sphere", sphere},
        {"globe", globe}, {"cone", cone}, {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
