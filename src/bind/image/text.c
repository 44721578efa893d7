// Drawing and measuring text from Lua.
#include "image/text.h"
#include "bind/image/image.h"

static const char *const FACE_NAMES[] = {"regular", "bold", "italic", "mono", NULL};
static const char *const ALIGN_NAMES[] = {"left", "center", "right", NULL};
static const char *const ANCHOR_NAMES[] = {"top", "middle", "baseline", "bottom", NULL};

static const Option OPTIONS[] = {
    {"fill", option_color, offsetof(TextStyle, fill)},
    {"size", option_double, offsetof(TextStyle, size), .high = 1e6},
    {"font", option_choice, offsetof(TextStyle, face), .choices = FACE_NAMES},
    {"align", option_choice, offsetof(TextStyle, align), .choices = ALIGN_NAMES},
    {"anchor", option_choice, offsetof(TextStyle, anchor), .choices = ANCHOR_NAMES},
    {"line_height", option_double, offsetof(TextStyle, line_height), .high = 100},
    {"opacity", option_double, offsetof(TextStyle, opacity), .high = 1},
    {"blend", option_choice, offsetof(TextStyle, blend), .choices = BLEND_NAMES},
    {NULL},
};

static const char *text_at(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER ? lua_tostring(L, index) : bind_string(L, index, "the text");
}

static int draw(lua_State *L) {
    Canvas *canvas = bind_canvas_to_draw_on(L);
    const char *text = text_at(L, 2);
    Point at = bind_point(L, 3), size;
    TextStyle style = TEXT_DEFAULTS;
    options_read(L, 5, "image:text", OPTIONS, &style);
    Error error;
    if (!text_draw(canvas, text, at, &style, &error) || !text_measure(text, &style, &size, &error))
        return bind_fail(L, &error);
    lua_pushnumber(L, size.x);
    return 1;
}

static int measure(lua_State *L) {
    bind_check(L, 1, &IMAGE_CLASS);
    const char *text = text_at(L, 2);
    TextStyle style = TEXT_DEFAULTS;
    options_read(L, 3, "image:measure", OPTIONS, &style);
    Point size;
    Error error;
    if (!text_measure(text, &style, &size, &error)) return bind_fail(L, &error);
    lua_pushnumber(L, size.x);
    lua_pushnumber(L, size.y);
    return 2;
}

const luaL_Reg CANVAS_TEXT_METHODS[] = {{"text", draw}, {"measure", measure}, {NULL, NULL}};
