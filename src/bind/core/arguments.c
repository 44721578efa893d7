// The argument checks that bind.h declares.
#include <math.h>
#include <string.h>

#include "base/suggest.h"
#include "bind/core/bind.h"
#include "image/color_names.h"
#include "script/sandbox/paths.h"

const char *bind_describe(lua_State *L, int index) {
    luaL_checkstack(L, 4, NULL);
    const char *kind = bind_type_name(L, index);
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return lua_pushliteral(L, "nil");
    case LUA_TNUMBER:
        return isnan(lua_tonumber(L, index)) ? lua_pushliteral(L, "NaN") : luaL_tolstring(L, index, NULL);
    case LUA_TBOOLEAN: return luaL_tolstring(L, index, NULL);
    case LUA_TSTRING:
        if (lua_rawlen(L, index) > 80) return lua_pushliteral(L, "a long string");
        return lua_pushfstring(L, "the string \"%s\"", lua_tostring(L, index));
    case LUA_TUSERDATA:
        if (!luaL_callmeta(L, index, "__describe")) break;
        if (lua_isstring(L, -1)) return lua_tostring(L, -1);
        lua_pop(L, 1);
        break;
    default: break;
    }
    return lua_pushfstring(L, "%s %s", kind[0] && strchr("aeio", kind[0]) ? "an" : "a", kind);
}

int bind_refuse(lua_State *L, int index, const char *name, const char *wanted) {
    bind_error(L, "%s must be %s, not %s", name, wanted, bind_describe(L, index));
}

double bind_number(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TNUMBER) bind_refuse(L, index, name, "a number");
    double number = lua_tonumber(L, index);
    if (!isfinite(number)) bind_refuse(L, index, name, "a finite number");
    return number;
}

double bind_number_in(lua_State *L, int index, const char *name, double low, double high) {
    double number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    if (number >= low && number <= high) return number;
    char wanted[96];
    snprintf(wanted, sizeof wanted, "a number from %g to %g", low, high);
    bind_refuse(L, index, name, wanted);
}

lua_Integer bind_integer_in(lua_State *L, int index, const char *name, lua_Integer low, lua_Integer high) {
    int is_whole = false;
    lua_Integer number = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &is_whole) : 0;
    if (is_whole && number >= low && number <= high) return number;
    char wanted[96] = "a whole number";
    if (low > LUA_MININTEGER || high < LUA_MAXINTEGER)
        snprintf(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)low, (long long)high);
    bind_refuse(L, index, name, wanted);
}

bool bind_boolean(lua_State *L, int index, const char *name) {
    if (!lua_isboolean(L, index)) bind_refuse(L, index, name, "true or false");
    return lua_toboolean(L, index);
}

const char *bind_string(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TSTRING) bind_refuse(L, index, name, "a string");
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    if (strlen(text) != length) bind_error(L, "%s must not contain a zero byte", name);
    return text;
}

int bind_choice(lua_State *L, int index, const char *name, const char *const *choices) {
    bool is_string = lua_type(L, index) == LUA_TSTRING;
    const char *text = is_string ? bind_string(L, index, name) : "";
    for (int i = 0; is_string && choices[i]; i++)
        if (strcmp(text, choices[i]) == 0) return i;
    char advice[512];
    suggest_from(text, choices, advice, sizeof advice);
    if (is_string) bind_error(L, "%s cannot be '%.80s'%s", name, text, advice);
    bind_error(L, "%s cannot be %s%s", name, bind_describe(L, index), advice);
}

// Other programs take a colour as numbers, or as the text "rgb(255, 0, 0)".
static const char *color_advice(lua_State *L, int index) {
    int type = lua_type(L, index);
    const char *text = type == LUA_TSTRING ? lua_tostring(L, index) : "",
               *nearest = color_names_nearest(text);
    if (strncmp(text, "hsl", 3) == 0)
        return "; write nb.color.hsl(hue, saturation, lightness), the last two from 0 to 1";
    if (type == LUA_TNUMBER || type == LUA_TTABLE || strncmp(text, "rgb", 3) == 0)
        return "; nb.color.rgb(r, g, b) makes one from numbers of 0 to 1";
    return nearest ? lua_pushfstring(L, "; did you mean '%s'?", nearest) : "";
}

Color bind_color(lua_State *L, int index, const char *name) {
    Color color;
    if (lua_type(L, index) == LUA_TSTRING && color_parse(bind_string(L, index, name), &color)) return color;
    index = lua_absindex(L, index);
    if (lua_isnone(L, index)) lua_settop(L, index);
    bind_error(L, "%s must be a colour such as \"red\", \"#f80\" or \"#ff8800\", not %s%s", name,
               bind_describe(L, index), color_advice(L, index));
}

static int length_of(lua_State *L, int index, const char *name) {
    if (!lua_istable(L, index)) bind_refuse(L, index, name, "a list");
    // A table with holes can claim any length.
    if (lua_rawlen(L, index) > INT32_MAX / 4) bind_error(L, "%s is too long", name);
    return (int)lua_rawlen(L, index);
}

// Lua's order of keys changes from run to run, so of several names the least is given.
int bind_pure_list(lua_State *L, int index, const char *name) {
    int length = length_of(L, index, name);
    const char *stray = NULL;
    bool is_whole = true;
    index = lua_absindex(L, index);
    luaL_checkstack(L, 2, NULL);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            is_whole &= lua_isinteger(L, -2) && lua_tointeger(L, -2) >= 1 && lua_tointeger(L, -2) <= length;
        else if (strcmp(lua_tostring(L, -2), "n") == 0 && lua_tointeger(L, -1) == length)
            continue; // from table.pack
        else if (!stray || strcmp(lua_tostring(L, -2), stray) < 0)
            stray = lua_tostring(L, -2);
    }
    if (stray)
        bind_error(L, "%s must be a list, with no names or gaps, but it has the name '%.80s'%s", name, stray,
                   length == 0 ? "; is a pair of braces missing?" : "");
    if (!is_whole) bind_error(L, "%s must be a list, with no names or gaps", name);
    return length;
}

int bind_list(lua_State *L, int index, const char *name) {
    int length = length_of(L, index, name);
    return length > 0 ? length : bind_pure_list(L, index, name);
}

void bind_numbers(lua_State *L, int index, const char *name, int count, double *numbers) {
    char text[160];
    if (!lua_istable(L, index) || lua_rawlen(L, index) != (size_t)count) {
        snprintf(text, sizeof text, "a list of %d numbers", count);
        if (!lua_istable(L, index)) bind_refuse(L, index, name, text);
        bind_error(L, "%s must be %s, not of %zu", name, text, (size_t)lua_rawlen(L, index));
    }
    for (int i = 0; i < count; i++) {
        bool is_number = lua_rawgeti(L, index, i + 1) == LUA_TNUMBER;
        numbers[i] = lua_tonumber(L, -1);
        if (!is_number || !isfinite(numbers[i])) {
            snprintf(text, sizeof text, "item %d of %s", i + 1, name);
            bind_number(L, -1, text);
        }
        lua_pop(L, 1);
    }
}

static const char *replace_path(lua_State *L, int index, const char *path) {
    index = lua_absindex(L, index);
    lua_pushstring(L, path);
    lua_replace(L, index);
    return lua_tostring(L, index);
}

const char *bind_input_path(lua_State *L, int index) {
    char path[PATH_SIZE];
    Error error;
    if (!paths_for_reading(L, bind_string(L, index, "the path"), path, &error)) bind_fail(L, &error);
    return replace_path(L, index, path);
}

const char *bind_output_path(lua_State *L, int index) {
    char path[PATH_SIZE];
    Error error;
    if (!paths_for_writing(bind_string(L, index, "the path"), path, &error)) bind_fail(L, &error);
    return replace_path(L, index, path);
}
