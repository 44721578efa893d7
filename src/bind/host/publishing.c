// What `noisebox publish` needs of the host: which files a script has read, and a look at the folder that it
// is to write. Looking makes nothing an input, so the old site can still be replaced.
#include "bind/grid/grid.h"
#include "bind/host/host.h"
#include "files/grants.h"
#include "files/read.h"
#include "files/watch.h"

static int take_files_read(lua_State *L) {
    char path[PATH_SIZE];
    int count = 0;
    lua_newtable(L);
    while (watch_path(count, path)) {
        lua_pushstring(L, path);
        lua_rawseti(L, -2, ++count);
    }
    watch_clear();
    lua_pushboolean(L, count < WATCH_MOST_FILES);
    return 2;
}

static void locate_output(lua_State *L, char *path) {
    Error error;
    if (!grants_check_write(bind_string(L, 1, "the path"), path, &error)) bind_fail(L, &error);
}

static int read_output(lua_State *L) {
    char path[PATH_SIZE];
    Bytes bytes;
    Error error;
    locate_output(L, path);
    if (path_kind(path) != PATH_FILE) return 0;
    void **slot = bind_new_block(L);
    grants_lift_for(path);
    bool is_read = files_read(path, &bytes, &error);
    grants_lift_for(NULL);
    if (!is_read) return bind_fail(L, &error);
    *slot = bytes.data;
    lua_pushlstring(L, bytes.data, bytes.size);
    return 1;
}

static int is_output_bare(lua_State *L) {
    char path[PATH_SIZE];
    Listing listing;
    locate_output(L, path);
    bool is_listed = disk_list(path, &listing), is_bare = is_listed || path_kind(path) == PATH_MISSING;
    for (int i = 0; is_listed && i < listing.count; i++) is_bare &= listing.names[i][0] == '.';
    if (is_listed) disk_free_listing(&listing);
    lua_pushboolean(L, is_bare);
    return 1;
}

static int remove_if_empty(lua_State *L) {
    char path[PATH_SIZE];
    locate_output(L, path);
    disk_delete_folder(path);
    return 0;
}

void bind_open_host_publishing(lua_State *L) {
    static const luaL_Reg output[] = {{"read", read_output},
                                      {"is_bare", is_output_bare},
                                      {"remove_if_empty", remove_if_empty},
                                      {NULL, NULL}};
    lua_pushcfunction(L, take_files_read);
    lua_setfield(L, -2, "take_files_read");
    luaL_newlib(L, output);
    lua_setfield(L, -2, "output");
}
