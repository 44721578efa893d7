// The class of colour fields, and what can be asked of one at a point.
#include "bind/color_field/color_field.h"

#include "base/memory.h"

enum { PART_WHOLE = COLOR_CHANNELS + 1, PART_ALPHA, PART_LIGHT };

static Field *field_in(lua_State *L, int parts, int part) {
    lua_rawgeti(L, parts, part);
    Field *field = bind_check(L, -1, &FIELD_CLASS);
    lua_pop(L, 1);
    return field;
}

void bind_make_color_field(lua_State *L) {
    int parts = lua_gettop(L);
    ColorField color = {.whole = field_in(L, parts, PART_WHOLE)};
    for (int k = 0; k < COLOR_CHANNELS; k++) color.channels[k] = field_in(L, parts, k + 1);
    lua_rawgeti(L, parts, PART_ALPHA);
    color.is_opaque = lua_tonumber(L, -1) == 1;
    bool has_light = lua_rawgeti(L, parts, PART_LIGHT) != LUA_TBOOLEAN;
    lua_settop(L, parts);
    for (int k = 0; has_light && k < 3; k++) color.light[k] = field_in(L, parts, PART_LIGHT + k);
    void **slot = bind_new(L, &COLOR_FIELD_CLASS);
    Error error;
    if (!(*slot = memory_alloc(1, sizeof color, &error))) bind_fail(L, &error);
    *(ColorField *)*slot = color;
    lua_insert(L, parts);
    lua_setiuservalue(L, parts, 1);
}

static Program *compile(lua_State *L, Field *const rgb[3], const Field *alpha) {
    const ProgramOutput outputs[COLOR_CHANNELS] = {{rgb[0]}, {rgb[1]}, {rgb[2]}, {alpha}};
    Error error;
    Program *program = program_compile(outputs, COLOR_CHANNELS, &error);
    if (!program) bind_fail(L, &error);
    return program;
}

const Program *bind_color_program(lua_State *L, ColorField *color) {
    if (!color->program) color->program = compile(L, color->channels, color->channels[3]);
    return color->program;
}

const Program *bind_light_program(lua_State *L, ColorField *color) {
    if (!color->light_program) color->light_program = compile(L, color->light, color->channels[3]);
    return color->light_program;
}

static int call(lua_State *L) {
    ColorField *color = bind_check(L, 1, &COLOR_FIELD_CLASS);
    return bind_push_at_point(L, color->whole, bind_color_program(L, color));
}

static int dimensions(lua_State *L) {
    lua_pushinteger(L, bind_color_program(L, bind_check(L, 1, &COLOR_FIELD_CLASS))->dimensions);
    return 1;
}

static int is_opaque(lua_State *L) {
    lua_pushboolean(L, ((const ColorField *)bind_check(L, 1, &COLOR_FIELD_CLASS))->is_opaque);
    return 1;
}

static int describe(lua_State *L) {
    ColorField *color = bind_check(L, 1, &COLOR_FIELD_CLASS);
    lua_pushfstring(L, "color field (%dD, %s)", bind_color_program(L, color)->dimensions,
                    color->is_opaque ? "opaque" : "with alpha");
    return 1;
}

static int refuse_comparison(lua_State *L) {
    return bind_error(L, "colours have no order; compare one of c:channels(), as in red:above(0.5)");
}

static void release(void *color) {
    memory_free(((ColorField *)color)->program);
    memory_free(((ColorField *)color)->light_program);
    memory_free(color);
}

static const luaL_Reg METHODS[] = {{"dimensions", dimensions}, {"is_opaque", is_opaque}, {NULL, NULL}};
static const luaL_Reg METAMETHODS[] = {{"__call", call},
                                       {"__tostring", describe},
                                       {"__lt", refuse_comparison},
                                       {"__le", refuse_comparison},
                                       {NULL, NULL}};
const BindClass COLOR_FIELD_CLASS = {"color field", METHODS, METAMETHODS, release};
