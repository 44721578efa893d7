#include "script/sandbox/loader.h"

#include <lauxlib.h>
#include <string.h>

#include "base/memory.h"
#include "files/grants.h"
#include "files/read.h"
#include "files/rehearsal.h"
#include "script/errors/advice.h"
#include "script/errors/failure.h"
#include "script/sandbox/globals.h"
#include "script/sandbox/paths.h"

// A scope is a table of what one family of files shares, and is the upvalue of its require, load and dofile.
enum { SCOPE_GLOBALS = 1, SCOPE_MODULES, SCOPE_FOLDER };
static const char LIBRARY_SCOPE[] = "noisebox.library", APP_SCOPE[] = "noisebox.app";
static const char SUPPLIED[] = "noisebox.supplied"; // texts, by path

static int push_bytes(lua_State *L) {
    const Bytes *bytes = lua_touserdata(L, 1);
    lua_pushlstring(L, bytes->data, bytes->size);
    return 1;
}

void loader_supply(lua_State *L, const char *path) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, SUPPLIED);
    lua_insert(L, -2);
    lua_setfield(L, -2, path);
    lua_pop(L, 1);
}

// Pushes nothing if no text was supplied for the file.
static bool push_supplied(lua_State *L, const char *path) {
    char resolved[PATH_SIZE];
    Error error;
    int top = lua_gettop(L);
    bool found = lua_getfield(L, LUA_REGISTRYINDEX, SUPPLIED) == LUA_TTABLE &&
                 path_resolve(path, resolved, &error) && lua_getfield(L, -1, resolved) == LUA_TSTRING;
    if (found) lua_replace(L, -2);
    lua_settop(L, top + found);
    return found;
}

void loader_push_bytes(lua_State *L, const char *path) {
    if (push_supplied(L, path)) return;
    Bytes bytes;
    Error error;
    if (!files_read(path, &bytes, &error)) failure_raise(L, &error);
    lua_pushcfunction(L, push_bytes);
    lua_pushlightuserdata(L, &bytes);
    int status = lua_pcall(L, 1, 1, 0);
    memory_free(bytes.data);
    if (status != LUA_OK) lua_error(L);
}

const char *loader_skip_preamble(const char *text) {
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3;
    return text[0] == '#' ? text + strcspn(text, "\r\n") : text;
}

// Replaces the globals on top of the stack with the compiled file.
static void compile_file(lua_State *L, const char *path, const char *chunk_name) {
    loader_push_bytes(L, path);
    size_t size;
    const char *text = lua_tolstring(L, -1, &size), *code = loader_skip_preamble(text);
    if (code[0] == LUA_SIGNATURE[0])
        failure_format(L, "'%s' is compiled Lua, which is never loaded; give its source", path_shown(path));
    if (strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0)
        failure_format(L, "'%s' is saved as UTF-16; save it as UTF-8", path_shown(path));
    if (advice_compile(L, code, size - (size_t)(code - text), chunk_name) != LUA_OK) {
        blame_restore_name(L);
        lua_error(L);
    }
    lua_rotate(L, -3, 1);
    lua_pop(L, 1);
    lua_setupvalue(L, -2, 1);
}

void loader_load_file(lua_State *L, const char *path) {
    char chunk_name[PATH_SIZE + 1];
    snprintf(chunk_name, sizeof chunk_name, "@%s", path);
    blame_register(L, path);
    compile_file(L, path, chunk_name);
}

static bool is_in_family(const char *name, const char *family) {
    size_t length = strlen(family);
    return strncmp(name, family, length) == 0 && (name[length] == '\0' || name[length] == '.');
}

// Pushes the path of STEM.lua or STEM/init.lua, or gives NULL. Both are watched, so that making one reloads
// the script.
static const char *find_in(lua_State *L, const char *folder, const char *stem, Error *error) {
    for (int i = 0; i < 2; i++) {
        const char *path = lua_pushfstring(L, i == 0 ? "%s/%s.lua" : "%s/%s/init.lua", folder, stem);
        if (push_supplied(L, path)) {
            lua_pop(L, 1);
            return path;
        }
        Error later;
        FILE *stream = files_open(path, i == 0 ? error : &later);
        if (!stream) continue;
        fclose(stream);
        return path;
    }
    return NULL;
}

// A user's module may also be in the working folder, if that may be read.
static const char *find_module(lua_State *L, const char *folder, const char *name, bool ours) {
    const char *stem = luaL_gsub(L, name, ".", "/"), *path = NULL;
    char working[PATH_SIZE];
    Error first, later;
    stem += strspn(stem, PATH_SEPARATORS); // as "./land" leaves
    bool is_path = path_is_absolute(name) || strstr(name, "..");
    if (!is_path) path = find_in(L, folder, stem, &first);
    if (!is_path && !path && !ours && path_resolve(".", working, &later))
        path = find_in(L, working, stem, &later);
    if (path) return path;
    if (is_path || path_has_extension(name, ".lua"))
        failure_format(L,
                       "there is no module '%s': require takes a name, as in \"lib.land\" for lib/land.lua, "
                       "and dofile takes a path",
                       name);
    failure_format(L, "there is no module '%s': %s", name, first.message);
}

static void load_module(lua_State *L, int scope, const char *name) {
    bool ours = lua_rawgeti(L, scope, SCOPE_FOLDER) == LUA_TNIL;
    const char *folder = ours ? lua_pushfstring(L, "%s/scripts", files_home()) : lua_tostring(L, -1);
    const char *path = find_module(L, folder, name, ours);
    const char *library_name =
        ours ? lua_pushfstring(L, LIBRARY_CHUNK "%s", path + strlen(folder) + 1) : NULL;
    lua_rawgeti(L, scope, SCOPE_GLOBALS);
    if (ours)
        compile_file(L, path, library_name);
    else
        loader_load_file(L, path);
}

// Marks a module that is still loading; closing it, as an error does, takes the mark away again.
static int unmark_loading(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_rawget(L, lua_upvalueindex(1));
    if (!lua_rawequal(L, 1, -1)) return 0;
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushnil(L);
    lua_rawset(L, lua_upvalueindex(1));
    return 0;
}

static void mark_loading(lua_State *L, int modules, const char *name) {
    lua_newuserdatauv(L, 0, 0);
    lua_createtable(L, 0, 2);
    lua_pushvalue(L, modules);
    lua_pushstring(L, name);
    lua_pushcclosure(L, unmark_loading, 2);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);
    lua_pushvalue(L, -1);
    lua_setfield(L, modules, name);
}

static int require(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    lua_settop(L, 1);
    if (is_in_family(name, "noisebox"))
        lua_getfield(L, LUA_REGISTRYINDEX, LIBRARY_SCOPE);
    else
        lua_pushvalue(L, lua_upvalueindex(1));
    enum { SCOPE = 2, MODULES };
    lua_rawgeti(L, SCOPE, SCOPE_MODULES);
    if (lua_getfield(L, MODULES, name) == LUA_TUSERDATA && lua_rawlen(L, -1) == 0)
        failure_format(L, "the module '%s' requires itself, perhaps through others", name);
    if (!lua_isnil(L, -1)) return 1;
    load_module(L, SCOPE, name);
    mark_loading(L, MODULES, name);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    if (lua_isnil(L, -1)) lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, MODULES, name);
    return 1;
}

// Takes the four arguments of load, and gives its results.
static int load_string(lua_State *L) {
    const char *code = lua_tostring(L, 1);
    if (advice_compile(L, code, lua_rawlen(L, 1), luaL_optstring(L, 2, code)) != LUA_OK) {
        lua_pushnil(L);
        lua_insert(L, -2);
        return 2;
    }
    lua_pushvalue(L, 4);
    lua_setupvalue(L, -2, 1);
    return 1;
}

// Calls Lua's own load, the second upvalue, for text only and in the scope's globals.
static int load_text(lua_State *L) {
    bool has_globals = !lua_isnone(L, 4);
    lua_settop(L, 4);
    lua_pushstring(L, strchr(luaL_optstring(L, 3, "t"), 't') ? "t" : "");
    lua_replace(L, 3);
    if (!has_globals) {
        lua_rawgeti(L, lua_upvalueindex(1), SCOPE_GLOBALS);
        lua_replace(L, 4);
    }
    if (lua_type(L, 1) == LUA_TSTRING && lua_rawlen(L, 3) > 0) return load_string(L);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_insert(L, 1);
    lua_call(L, 4, LUA_MULTRET);
    return lua_gettop(L);
}

static int finish_file(lua_State *L, int status, lua_KContext unused) {
    (void)status, (void)unused;
    return lua_gettop(L) - 1;
}

static int do_file(lua_State *L) {
    char path[PATH_SIZE];
    Error error;
    if (!paths_for_reading(L, luaL_checkstring(L, 1), path, &error)) failure_raise(L, &error);
    lua_settop(L, 1);
    lua_rawgeti(L, lua_upvalueindex(1), SCOPE_GLOBALS);
    loader_load_file(L, path);
    lua_callk(L, 0, LUA_MULTRET, 0, finish_file);
    return finish_file(L, LUA_OK, 0);
}

// Pushes a table of modules that starts with Lua's own. `io` and `os` are nil without --trust.
static void push_modules(lua_State *L) {
    static const char *const names[] = {"coroutine", "io", "math", "os", "string", "table", "utf8", NULL};
    lua_newtable(L);
    for (const char *const *name = names; *name; name++) {
        lua_getglobal(L, *name);
        lua_setfield(L, -2, *name);
    }
}

// Pushes a scope. Without a folder, its modules are ours.
static void push_scope(lua_State *L, const char *folder) {
    static const luaL_Reg functions[] = {
        {"require", require}, {"load", load_text}, {"dofile", do_file}, {NULL, NULL}};
    lua_createtable(L, 3, 0);
    globals_push_copy(L);
    lua_pushvalue(L, -2);
    lua_getglobal(L, "load");
    luaL_setfuncs(L, functions, 2);
    lua_rawseti(L, -2, SCOPE_GLOBALS);
    push_modules(L);
    lua_rawseti(L, -2, SCOPE_MODULES);
    lua_pushstring(L, folder);
    lua_rawseti(L, -2, SCOPE_FOLDER);
}

// Takes `io` and `os` from the scope on top of the stack, since nothing could hold back what they do.
static void withhold_system(lua_State *L) {
    for (int part = SCOPE_GLOBALS; part <= SCOPE_MODULES; part++) {
        lua_rawgeti(L, -1, part);
        lua_pushnil(L);
        lua_setfield(L, -2, "io");
        lua_pushnil(L);
        lua_setfield(L, -2, "os");
        lua_pop(L, 1);
    }
}

void loader_push_globals(lua_State *L, const char *folder) {
    push_scope(L, folder);
    if (grants_are_trusted() && (grants_have_guest() || rehearsal_holds_back())) withhold_system(L);
    lua_rawgeti(L, -1, SCOPE_GLOBALS);
    lua_remove(L, -2);
}

static void install_scope(lua_State *L, const char *key, const char *module, lua_CFunction open) {
    push_scope(L, NULL);
    lua_rawgeti(L, -1, SCOPE_MODULES);
    lua_pushcfunction(L, open);
    lua_call(L, 0, 1);
    lua_setfield(L, -2, module);
    lua_pop(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, key);
}

void loader_install(lua_State *L, lua_CFunction open_native, lua_CFunction open_host) {
    lua_pushnil(L);
    lua_setglobal(L, "loadfile");
    install_scope(L, LIBRARY_SCOPE, "noisebox.native", open_native);
    install_scope(L, APP_SCOPE, "app.host", open_host);
}

void loader_run_app(lua_State *L) {
    const char *path = lua_pushfstring(L, "%s/scripts/app/main.lua", files_home());
    lua_getfield(L, LUA_REGISTRYINDEX, APP_SCOPE);
    lua_rawgeti(L, -1, SCOPE_GLOBALS);
    compile_file(L, path, LIBRARY_CHUNK "app/main.lua");
    lua_call(L, 0, 1);
    lua_replace(L, -3);
    lua_pop(L, 1);
}
