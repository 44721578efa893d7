// The binding of nb.mesh.surface.
#include "base/limits.h"
#include "bind/color_field/color_field.h"
#include "bind/mesh/mesh.h"
#include "mesh/solid/solid.h"

static const BindClass SOLID_WORKSPACE_CLASS = {"solid workspace", NULL, NULL, solid_free_workspace};

typedef struct {
    SolidSettings settings;
    double level;
    ColorField *color;
} Request;

static void option_sides(lua_State *L, int index, const char *name, const Option *option, void *field) {
    bool is_list = lua_istable(L, index);
    if (is_list && bind_list(L, index, name) != 3)
        bind_error(L, "%s must be one whole number or {x, y, z}", name);
    for (int axis = 0; axis < 3; axis++) {
        is_list ? (void)lua_rawgeti(L, index, axis + 1) : lua_pushvalue(L, index);
        option_integer(L, lua_gettop(L), name, option, (int *)field + axis);
        lua_pop(L, 1);
    }
}

static void option_corner(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    bind_numbers(L, index, name, 3, field);
    for (int axis = 0; axis < 3; axis++) {
        lua_rawgeti(L, index, axis + 1);
        bind_coordinate(L, lua_gettop(L), name);
        lua_pop(L, 1);
    }
}

static const char *const STYLE_NAMES[] = {[SOLID_SMOOTH] = "smooth", [SOLID_BLOCKS] = "blocks", NULL};

static const Option OPTIONS[] = {
    {"w", option_double, offsetof(Request, settings.w), .low = -LIMIT_COORDINATE, .high = LIMIT_COORDINATE},
    {"size", option_sides, offsetof(Request, settings.size), .low = 1, .high = SOLID_MAX_SIDE,
     .required = true},
    {"from", option_corner, offsetof(Request, settings.from)},
    {"to", option_corner, offsetof(Request, settings.to)},
    {"level", option_double, offsetof(Request, level)},
    {"style", option_choice, offsetof(Request, settings.style), .choices = STYLE_NAMES},
    {"closed", option_boolean, offsetof(Request, settings.closed)},
    {"skip", option_boolean, offsetof(Request, settings.skip)},
    {"occlusion", option_boolean, offsetof(Request, settings.occlusion)},
    {"color", option_object, offsetof(Request, color), .class = &COLOR_FIELD_CLASS},
    {NULL},
};
enum { GIVEN_W = 1 << 0 };

// The level is taken off before the samples are rounded to floats, which would blur a large one.
static Field *less_level(lua_State *L, int index, double level) {
    if (level == 0) return bind_test(L, index, &FIELD_CLASS);
    lua_pushvalue(L, index);
    lua_pushnumber(L, level);
    return bind_make_field(L, OP_SUBTRACT, 2);
}

static int surface(lua_State *L) {
    Field *given = bind_test(L, 1, &FIELD_CLASS);
    if (!given) bind_refuse(L, 1, "what mesh.surface is given", "a field");
    Caller caller = bind_caller(L);
    Request request = {{.to = {1, 1, 1}, .closed = true, .skip = true, .caller = &caller}};
    SolidSettings *settings = &request.settings;
    lua_settop(L, 2);
    if (options_read(L, 2, "mesh.surface", OPTIONS, &request) & GIVEN_W && !request.color)
        bind_check_reads(L, given, AXIS_W);
    settings->value = bind_program(L, less_level(L, 1, request.level));
    if (request.color) settings->color = bind_color_program(L, request.color);
    Error error;
    if (settings->style == SOLID_SMOOTH && !given->no_gradient &&
        !(settings->gradient = field_gradient_program(given, &error)))
        return bind_fail(L, &error);
    void **workspace = bind_new(L, &SOLID_WORKSPACE_CLASS), **slot = bind_new(L, &MESH_CLASS);
    Mesh *mesh = solid_build(settings, workspace, &error);
    solid_free_workspace(*workspace);
    *workspace = NULL;
    return bind_mesh_result(L, slot, mesh, &error);
}

void bind_mesh_surface(lua_State *L) {
    bind_class(L, &SOLID_WORKSPACE_CLASS);
    luaL_setfuncs(L, (luaL_Reg[]){{"surface", surface}, {NULL, NULL}}, 0);
}
