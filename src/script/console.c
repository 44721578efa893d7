#include "script/console.h"

#include <lauxlib.h>
#include <string.h>

#include "base/meter.h"
#include "files/grants.h"
#include "files/rehearsal.h"
#include "script/errors/blame.h"

static const char LISTENER[] = "noisebox.listener", HINTED[] = "noisebox.hinted";
static FILE *print_stream;

void console_set_print_stream(FILE *stream) { print_stream = stream; }
void console_set_listener(lua_State *L) { lua_setfield(L, LUA_REGISTRYINDEX, LISTENER); }

// The length of the control character that starts the text, in UTF-8; 0 for any other, a tab or a line end.
static size_t control_length(const unsigned char *text, size_t length) {
    if (text[0] == 0xC2) return length > 1 && text[1] >= 0x80 && text[1] < 0xA0 ? 2 : 0;
    return (text[0] < ' ' && text[0] != '\t' && text[0] != '\n') || text[0] == 0x7F;
}

void console_write_plainly(FILE *stream, const char *text, size_t length) {
    size_t start = 0;
    for (size_t at = 0; at < length; at++) {
        size_t control = control_length((const unsigned char *)text + at, length - at);
        if (!control) continue;
        fwrite(text + start, 1, at - start, stream);
        fputc('?', stream);
        start = at + control;
    }
    fwrite(text + start, 1, length - start, stream);
}

static bool is_muted(void) { return !grants_are_confined() && rehearsal_holds_back_printing(); }

// Pops the line.
static void emit(lua_State *L, FILE *stream, const char *kind) {
    if (is_muted()) {
        lua_pop(L, 1);
        return;
    }
    size_t length;
    const char *line = lua_tolstring(L, -1, &length);
    if (!grants_are_confined() && !rehearsal_spares_terminal()) {
        meter_clear();
        if (grants_have_guest())
            console_write_plainly(stream, line, length);
        else
            fwrite(line, 1, length, stream);
        fputc('\n', stream);
        fflush(stream);
    }
    if (lua_getfield(L, LUA_REGISTRYINDEX, LISTENER) == LUA_TNIL) {
        lua_pop(L, 2);
        return;
    }
    lua_insert(L, -2);
    lua_pushstring(L, kind);
    lua_call(L, 2, 0);
}

static int print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    emit(L, print_stream ? print_stream : stdout, "print");
    return 0;
}

// Lua's own would write past the listener. The upvalue is whether warnings are on.
static int warn(lua_State *L) {
    const char *first = luaL_checkstring(L, 1);
    int count = lua_gettop(L);
    for (int i = 2; i <= count; i++) luaL_checkstring(L, i);
    if (count == 1 && first[0] == '@') {
        bool turns_on = strcmp(first, "@on") == 0;
        lua_pushboolean(L, turns_on);
        if (turns_on || strcmp(first, "@off") == 0) lua_replace(L, lua_upvalueindex(1));
    } else if (lua_toboolean(L, lua_upvalueindex(1))) {
        lua_pushliteral(L, "Lua warning: ");
        lua_insert(L, 1);
        lua_concat(L, count + 1);
        emit(L, stderr, "hint");
    }
    return 0;
}

void console_install(lua_State *L) {
    lua_register(L, "print", print);
    lua_pushboolean(L, false);
    lua_pushcclosure(L, warn, 1);
    lua_setglobal(L, "warn");
}

void console_hint(lua_State *L, const char *text) {
    Place place;
    bool placed = blame_place(L, &place);
    const char *key = placed ? place.text : text;
    luaL_checkstack(L, 4, NULL);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, HINTED);
    bool repeated = lua_getfield(L, -1, key) != LUA_TNIL && lua_toboolean(L, -1);
    // One that nobody sees, as when the editor's margin samples a field, is left for the next time.
    lua_pushboolean(L, repeated || !is_muted());
    lua_setfield(L, -3, key);
    lua_pop(L, 2);
    if (repeated) return;
    lua_pushfstring(L, "%s%shint: %s", place.text, placed ? ": " : "", text);
    emit(L, stderr, "hint");
}
