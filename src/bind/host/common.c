// What the host gives both of its Lua states: the command line, the user's folders and the standard streams.
#include <errno.h>
#include <string.h>

#include "base/meter.h"
#include "bind/host/host.h"
#include "files/user_files.h"
#include "script/console.h"
#include "script/sandbox/loader.h"

static const CommandLine *command_line;
static const UserFolders *user_folders;

void bind_host_configure(const CommandLine *line, const UserFolders *folders) {
    command_line = line;
    user_folders = folders;
}

static void set_string(lua_State *L, const char *key, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, key);
}

static void append(lua_State *L) { lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1); }

static void push_argument(lua_State *L, const Argument *argument) {
    switch (argument->flag->kind) {
    case VALUE_NONE: lua_pushboolean(L, true); break;
    case VALUE_NUMBER: lua_pushnumber(L, argument->numbers[0]); break;
    case VALUE_INTEGER: lua_pushinteger(L, (lua_Integer)argument->numbers[0]); break;
    case VALUE_SIZE:
        lua_newtable(L);
        for (int i = 0; i < 2; i++) {
            lua_pushinteger(L, (lua_Integer)argument->numbers[i]);
            append(L);
        }
        break;
    default: lua_pushstring(L, argument->text);
    }
}

static void add_command_line(lua_State *L) {
    int host = lua_gettop(L);
    set_string(L, "command", COMMANDS[command_line->command].name);
    luaL_getsubtable(L, host, "operands");
    luaL_getsubtable(L, host, "options");
    for (int i = 0; i < command_line->count; i++) {
        const Argument *argument = &command_line->arguments[i];
        if (!argument->flag) {
            lua_pushvalue(L, host + 1);
            lua_pushstring(L, argument->text);
            append(L);
        } else if (argument->flag->repeats) {
            luaL_getsubtable(L, host + 2, argument->flag->name);
            push_argument(L, argument);
            append(L);
        } else {
            push_argument(L, argument);
            lua_setfield(L, host + 2, argument->flag->name);
        }
        lua_settop(L, host + 2);
    }
    lua_settop(L, host);
}

// Lua may not ask about a file that it was not granted, so it is told which operands only lack their ".lua".
static void add_near_misses(lua_State *L) {
    lua_newtable(L);
    for (int i = 0; i < command_line->count; i++) {
        const Argument *argument = &command_line->arguments[i];
        if (argument->flag) continue;
        bool is_file = path_kind(lua_pushfstring(L, "%s.lua", argument->text)) == PATH_FILE;
        if (is_file)
            lua_setfield(L, -2, argument->text);
        else
            lua_pop(L, 1);
    }
    lua_setfield(L, -2, "near_misses");
}

static int host_write(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    meter_clear();
    if (fwrite(text, 1, length, stdout) != length || fflush(stdout) != 0)
        return bind_error(L, "cannot write to standard output: %s", strerror(errno));
    return 0;
}

static int host_write_error(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    meter_clear();
    console_write_plainly(stderr, text, length);
    fflush(stderr);
    return 0;
}

static int host_supply(lua_State *L) {
    const char *path = bind_string(L, 1, "the path");
    luaL_optstring(L, 2, NULL);
    lua_settop(L, 2);
    loader_supply(L, path);
    return 0;
}

void bind_open_host_common(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"write", host_write}, {"write_error", host_write_error}, {"supply", host_supply}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    add_command_line(L);
    add_near_misses(L);
    set_string(L, "out", user_folders->out);
    if (user_folders->presets[0]) set_string(L, "preset_folder", user_folders->presets);
    if (user_files_folder()[0]) set_string(L, "user_folder", user_files_folder());
    bind_open_host_messages(L);
}
