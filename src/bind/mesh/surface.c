// The binding of nb.mesh.surface.
#include "base/limits.h"
#include "bind/color_field/color_field.h"
#include "bind/mesh/mesh.h"
#include "bind/volume/sampling.h"
#include "bind/volume/volume.h"
#include "field/evaluate/sample.h"
#include "mesh/combine.h"
#include "mesh/solid/solid.h"

static const BindClass SOLID_WORKSPACE_CLASS = {"solid workspace", NULL, NULL, solid_free_workspace};

typedef struct {
    SolidSettings settings;
    double level;
    int color; // its place on the stack, or 0
} Request;

static const char *const STYLE_NAMES[] = {[SOLID_SMOOTH] = "smooth", [SOLID_BLOCKS] = "blocks", NULL};

static const Option OPTIONS[] = {
    {"size", option_box_size, offsetof(Request, settings.size), .low = 1, .high = SOLID_MAX_SIDE,
     .required = true},
    {"w", option_double, offsetof(Request, settings.w), .low = -LIMIT_COORDINATE, .high = LIMIT_COORDINATE},
    {"from", option_box_corner, offsetof(Request, settings.from)},
    {"to", option_box_corner, offsetof(Request, settings.to)},
    {"level", option_double, offsetof(Request, level)},
    {"style", option_choice, offsetof(Request, settings.style), .choices = STYLE_NAMES},
    {"closed", option_boolean, offsetof(Request, settings.closed)},
    {"skip", option_boolean, offsetof(Request, settings.skip)},
    {"occlusion", option_boolean, offsetof(Request, settings.occlusion)},
    {"color", option_slot, offsetof(Request, color)},
    {NULL},
};
enum { GIVEN_W = 1 << 1 };

// The level is taken off before the samples are rounded to floats, which would blur a large one.
static Field *less_level(lua_State *L, int index, double level) {
    if (level == 0) return bind_test(L, index, &FIELD_CLASS);
    lua_pushvalue(L, index);
    lua_pushnumber(L, level);
    return bind_make_field(L, OP_SUBTRACT, 2);
}

static void check_lattice(lua_State *L, const SolidSettings *settings) {
    VolumeSampling sampling = {.w = settings->w, .endpoint = true};
    for (int axis = 0; axis < 3; axis++) {
        sampling.size[axis] = settings->size[axis];
        sampling.from[axis] = settings->from[axis], sampling.to[axis] = settings->to[axis];
    }
    bind_check_box_lattice(L, &sampling, settings->value,
                           bind_scratch(L, SAMPLING_PROBES * (size_t)settings->value->count, sizeof(double)));
}

static int surface(lua_State *L) {
    Field *given = bind_test(L, 1, &FIELD_CLASS);
    if (!given)
        bind_refuse(L, 1, "what mesh.surface is given",
                    lua_isfunction(L, 1)             ? "a field, such as nb.field.from(f)"
                    : bind_test(L, 1, &VOLUME_CLASS) ? "a field, such as volume:to_field()"
                                                     : "a field");
    Caller caller = bind_caller(L);
    Request request = {{.to = {1, 1, 1}, .closed = true, .skip = true, .caller = &caller}};
    SolidSettings *settings = &request.settings;
    lua_settop(L, 2);
    if (options_read(L, 2, "mesh.surface", OPTIONS, &request) & GIVEN_W && !request.color)
        bind_check_reads(L, given, AXIS_W);
    settings->value = bind_program(L, less_level(L, 1, request.level));
    if (settings->style == SOLID_SMOOTH) check_lattice(L, settings);
    ColorField *colors = request.color ? bind_test(L, request.color, &COLOR_FIELD_CLASS) : NULL;
    bool is_plain = request.color && !colors;
    if (is_plain && lua_isuserdata(L, request.color))
        bind_refuse(L, request.color, "mesh.surface: color",
                    "a colour or a colour field, such as f:ramp(ramp)");
    Color plain = is_plain ? bind_color(L, request.color, "mesh.surface: color") : COLOR_WHITE;
    if (colors) settings->color = bind_color_program(L, colors);
    Error error;
    if (settings->style == SOLID_SMOOTH && !given->no_gradient &&
        !(settings->gradient = field_gradient_program(given, &error)))
        return bind_fail(L, &error);
    void **workspace = bind_new(L, &SOLID_WORKSPACE_CLASS), **slot = bind_new(L, &MESH_CLASS);
    Mesh *mesh = solid_build(settings, workspace, &error);
    solid_free_workspace(*workspace);
    *workspace = NULL;
    if (mesh && is_plain) {
        Mesh *bare = *slot = mesh;
        mesh = mesh_paint(bare, plain, &error);
        mesh_free(bare);
    }
    return bind_mesh_result(L, slot, mesh, &error);
}

void bind_mesh_surface(lua_State *L) {
    bind_class(L, &SOLID_WORKSPACE_CLASS);
    luaL_setfuncs(L, (luaL_Reg[]){{"surface", surface}, {NULL, NULL}}, 0);
}
