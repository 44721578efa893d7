#include "script/errors/blame.h"

#include <lauxlib.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/suggest.h"
#include "files/path.h"
#include "script/errors/advice.h"
#include "script/sandbox/withheld.h"

static const char FILE_NAMES[] = "noisebox.file_names";

// Walking the stack costs time in the square of its depth.
enum { DEEPEST_LEVEL = 250 };

static bool describe(const lua_Debug *function, int line, Place *place) {
    place->text[0] = '\0';
    if (function->source[0] != '@' || line < 0) return false;
    snprintf(place->text, sizeof place->text, "%s:%d", path_shown(function->source + 1), line);
    return true;
}

bool blame_place(lua_State *L, Place *place) {
    lua_Debug frame;
    place->text[0] = '\0';
    for (int level = 0; level < DEEPEST_LEVEL && lua_getstack(L, level, &frame); level++)
        if (lua_getinfo(L, "Sl", &frame) && describe(&frame, frame.currentline, place)) return true;
    return false;
}

bool blame_definition(lua_State *L, Place *place) {
    lua_Debug function;
    lua_getinfo(L, ">S", &function);
    return describe(&function, function.linedefined, place);
}

const char *blame_file_at(lua_State *L, int level, bool *more) {
    lua_Debug frame;
    *more = level < DEEPEST_LEVEL && lua_getstack(L, level, &frame);
    return *more && lua_getinfo(L, "S", &frame) && frame.source[0] == '@' ? frame.source + 1 : NULL;
}

void blame_register(lua_State *L, const char *path) {
    // As luaO_chunkid shortens it.
    size_t length = strlen(path), kept = LUA_IDSIZE - sizeof "...";
    luaL_getsubtable(L, LUA_REGISTRYINDEX, FILE_NAMES);
    if (length < LUA_IDSIZE)
        lua_pushstring(L, path);
    else
        lua_pushfstring(L, "...%s", path + length - kept);
    lua_pushstring(L, path_shown(path));
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, path_shown(path));
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

// Finds the next ":12: " in a message.
static const char *find_line_number(const char *text) {
    for (text = strchr(text, ':'); text; text = strchr(text + 1, ':')) {
        size_t digits = strspn(text + 1, "0123456789");
        if (digits > 0 && text[digits + 1] == ':' && text[digits + 2] == ' ') return text;
    }
    return NULL;
}

bool blame_restore_name(lua_State *L) {
    const char *message = lua_tostring(L, -1), *number = find_line_number(message);
    if (!number) return false;
    luaL_getsubtable(L, LUA_REGISTRYINDEX, FILE_NAMES);
    lua_pushlstring(L, message, number - message);
    bool known = lua_rawget(L, -2) == LUA_TSTRING;
    if (known) {
        lua_pushfstring(L, "%s%s", lua_tostring(L, -1), number);
        lua_replace(L, -4);
    }
    lua_pop(L, 2);
    return known;
}

static const char *without_library_place(const char *message) {
    const char *number = find_line_number(message);
    bool ours = number && strncmp(message, &LIBRARY_CHUNK[1], strlen(LIBRARY_CHUNK) - 1) == 0;
    return ours ? strchr(number, ' ') + 1 : message;
}

// Lua's own libraries may be probed for a name, so a misspelling there shows only when the nil is called.
static void suggest_standard_function(lua_State *L) {
    static const char *const libraries[] = {"math", "string", "table", "coroutine", "utf8"};
    const char *call = strstr(lua_tostring(L, -1), "attempt to call a nil value (");
    char typed[64];
    if (!call || sscanf(call, "%*[^']'%63[^']", typed) != 1) return;
    Suggestion suggestion = suggestion_for(typed);
    for (int i = 0; i < COUNT_OF(libraries); i++) {
        if (strstr(call, "(method '") && strcmp(libraries[i], "string") != 0) continue;
        lua_getglobal(L, libraries[i]);
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
            if (lua_type(L, -2) == LUA_TSTRING) suggestion_offer(&suggestion, lua_tostring(L, -2));
        lua_pop(L, 1);
    }
    if (suggestion.best && strcmp(suggestion.best, typed) != 0 && !strchr(call, ';'))
        lua_pushfstring(L, "%s; did you mean '%s'?", lua_tostring(L, -1), suggestion.best);
}

int blame_explain(lua_State *L) {
    const char *fallback = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : NULL;
    lua_settop(L, 2);
    if (lua_isstring(L, 1) || luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL)
        luaL_tolstring(L, 1, NULL);
    else
        lua_pushfstring(L, "error() was called with a %s value, not a message", luaL_typename(L, 1));
    withheld_explain(L);
    advice_explain(L);
    suggest_standard_function(L);
    if (blame_restore_name(L)) return 1;
    Place place;
    const char *where = blame_place(L, &place) ? place.text : fallback;
    if (where) lua_pushfstring(L, "%s: %s", where, without_library_place(lua_tostring(L, -1)));
    return 1;
}
