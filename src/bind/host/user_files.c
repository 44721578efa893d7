// host.user_files and host.scripts: the user's own work, which only the workbench's Lua state can reach.
// A failure is an everyday event here, so each call returns nil and the cause rather than raising it.
#include "files/user_files.h"
#include "base/memory.h"
#include "bind/host/host.h"

static int give_problem(lua_State *L, const Error *error) {
    lua_pushnil(L);
    lua_pushstring(L, error->message);
    return 2;
}

static int give_success(lua_State *L) {
    lua_pushboolean(L, true);
    return 1;
}

// The upvalue is true for host.scripts.
static bool locate(lua_State *L, bool for_writing, char *path, Error *error) {
    const char *name = bind_string(L, 1, "the name");
    return lua_toboolean(L, lua_upvalueindex(1)) ? user_files_locate_script(name, for_writing, path, error)
                                                 : user_files_locate(name, path, error);
}

static int read_file(lua_State *L) {
    char path[PATH_SIZE];
    Bytes bytes;
    Error error;
    if (!locate(L, false, path, &error) || !user_files_read(path, &bytes, &error))
        return give_problem(L, &error);
    if (!bytes.data) lua_pushnil(L);
    if (bytes.data) lua_pushlstring(L, bytes.data, bytes.size);
    memory_free(bytes.data);
    return 1;
}

static int write_file(lua_State *L) {
    char path[PATH_SIZE];
    size_t size;
    const char *text = luaL_checklstring(L, 2, &size);
    Error error;
    bool written =
        locate(L, true, path, &error) && user_files_write(path, text, size, lua_toboolean(L, 3), &error);
    return written ? give_success(L) : give_problem(L, &error);
}

static int remove_file(lua_State *L) {
    char path[PATH_SIZE];
    Error error;
    bool removed = locate(L, true, path, &error) && user_files_remove(path, &error);
    return removed ? give_success(L) : give_problem(L, &error);
}

static int list_folder(lua_State *L) {
    char path[PATH_SIZE];
    Listing listing;
    Error error;
    lua_settop(L, 1);
    lua_newtable(L);
    if (!locate(L, false, path, &error) || !disk_list(path, &listing)) return 1;
    for (int i = 0, count = 0; i < listing.count; i++) {
        if (listing.names[i][0] == '.') continue;
        lua_pushstring(L, listing.names[i]);
        lua_rawseti(L, -2, ++count);
    }
    disk_free_listing(&listing);
    return 1;
}

static void add_table(lua_State *L, const char *name, const luaL_Reg *functions, bool for_scripts) {
    lua_newtable(L);
    lua_pushboolean(L, for_scripts);
    luaL_setfuncs(L, functions, 1);
    lua_setfield(L, -2, name);
}

void bind_open_host_user_files(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"remove", remove_file}, {"list", list_folder}, {"read", read_file},
        {"write", write_file},   {NULL, NULL},
    };
    add_table(L, "user_files", functions, false);
    add_table(L, "scripts", functions + 2, true);
}
