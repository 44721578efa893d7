// nb.read and nb.write, and the path functions of native.support.
#include "bind/modules.h"
#include "files/grants.h"
#include "files/read.h"
#include "files/write.h"
#include "platform/stream.h"
#include "script/sandbox/loader.h"

static int read_file(lua_State *L) {
    loader_push_bytes(L, bind_input_path(L, 1));
    return 1;
}

static int write_file(lua_State *L) {
    const char *path = bind_output_path(L, 1);
    if (lua_type(L, 2) != LUA_TSTRING) return bind_refuse(L, 2, "the text", "a string");
    Error error;
    if (!files_write(path, lua_tostring(L, 2), lua_rawlen(L, 2), &error)) return bind_fail(L, &error);
    lua_settop(L, 1);
    return 1;
}

static int find_input(lua_State *L) {
    bind_input_path(L, 1);
    lua_settop(L, 1);
    return 1;
}

static int make_absolute(lua_State *L) {
    char resolved[PATH_SIZE];
    Error error;
    if (!path_resolve(bind_string(L, 1, "the path"), resolved, &error)) return bind_fail(L, &error);
    lua_pushstring(L, resolved);
    return 1;
}

static int show_path(lua_State *L) {
    lua_pushstring(L, path_shown(bind_string(L, 1, "the path")));
    return 1;
}

// Says nothing of a path that no grant covers.
static int kind_of(lua_State *L) {
    static const char *const kinds[] = {NULL, "file", "folder", "other"};
    const char *path = bind_string(L, 1, "the path");
    char resolved[PATH_SIZE];
    Error error;
    bool granted = grants_check_read(path, resolved, &error) || grants_check_write(path, resolved, &error);
    lua_pushstring(L, granted ? kinds[path_kind(resolved)] : NULL);
    return 1;
}

static int size_of(lua_State *L) {
    Error error;
    FILE *stream = files_open(bind_input_path(L, 1), &error);
    if (!stream) return bind_fail(L, &error);
    int64_t size = stream_size(stream);
    fclose(stream);
    lua_pushinteger(L, size);
    return 1;
}

static int append_name(lua_State *L) {
    lua_pushstring(L, lua_touserdata(L, 2));
    lua_rawseti(L, 1, (lua_Integer)lua_rawlen(L, 1) + 1);
    return 0;
}

// Protected, since an error must not jump over files_list.
static bool add_name(void *state, const char *name, Error *error) {
    lua_State *L = state;
    lua_pushcfunction(L, append_name);
    lua_pushvalue(L, -2);
    lua_pushlightuserdata(L, (void *)name);
    if (lua_pcall(L, 2, 0, 0) == LUA_OK) return true;
    *error = (Error){.kind = ERROR_MEMORY};
    return false;
}

static int list_folder(lua_State *L) {
    const char *folder = bind_string(L, 1, "the folder");
    Error error;
    lua_newtable(L);
    if (!files_list(folder, add_name, L, &error)) return bind_fail(L, &error);
    return 1;
}

void bind_open_files(lua_State *L) {
    static const luaL_Reg public[] = {{"read", read_file}, {"write", write_file}, {NULL, NULL}};
    static const luaL_Reg support[] = {
        {"find", find_input}, {"absolute", make_absolute}, {"shown", show_path}, {"kind", kind_of},
        {"size", size_of},    {"list", list_folder},       {NULL, NULL}};
    luaL_setfuncs(L, public, 0);
    luaL_getsubtable(L, -1, "support");
    luaL_setfuncs(L, support, 0);
    lua_pushstring(L, PATH_SEPARATORS);
    lua_setfield(L, -2, "separators");
    lua_pop(L, 1);
}
