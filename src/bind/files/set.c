// native.support's sets of files, and what a writer may ask about a file that it would replace.
#include "files/set.h"
#include "bind/modules.h"
#include "files/grants.h"
#include "files/inputs.h"
#include "files/write.h"

static const BindClass FILE_SET_CLASS;

static int new_set(lua_State *L) {
    const char *named = lua_isnoneornil(L, 1) ? NULL : bind_string(L, 1, "the path");
    void **slot = bind_new(L, &FILE_SET_CLASS);
    Error error;
    return (*slot = file_set_new(named, &error)) ? 1 : bind_fail(L, &error);
}

static int gather(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    FileSet *outer = file_set_gather(bind_check(L, 1, &FILE_SET_CLASS));
    int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
    file_set_gather(outer);
    return status == LUA_OK ? lua_gettop(L) - 1 : lua_error(L);
}

static int commit_by(lua_State *L, bool (*commit)(FileSet *, Error *)) {
    FileSet *set = bind_check(L, 1, &FILE_SET_CLASS);
    Error error;
    if (commit(set, &error)) return 0;
    if (!file_set_was_refused(set)) return bind_fail(L, &error);
    lua_pushstring(L, error.message);
    return 1;
}

static int commit_all(lua_State *L) { return commit_by(L, file_set_commit); }
static int commit_new(lua_State *L) { return commit_by(L, file_set_commit_new); }

static int close_set(lua_State *L) {
    file_set_drop(bind_check(L, 1, &FILE_SET_CLASS));
    return 0;
}

static void release(void *set) { file_set_free(set); }

static const luaL_Reg METAMETHODS[] = {{"__close", close_set}, {NULL, NULL}};
static const BindClass FILE_SET_CLASS = {"file set", NULL, METAMETHODS, release};

static int guard(lua_State *L) {
    Error error;
    return file_set_guard(bind_string(L, 1, "the path"), &error) ? 0 : bind_fail(L, &error);
}

static int guard_unlisted(lua_State *L) {
    Error error;
    return file_set_guard_unlisted(bind_string(L, 1, "the path"), &error) ? 0 : bind_fail(L, &error);
}

static int remove_file(lua_State *L) {
    Error error;
    return files_remove(bind_string(L, 1, "the path"), &error) ? 0 : bind_fail(L, &error);
}

static int count_as_read(lua_State *L) {
    char resolved[PATH_SIZE];
    Error error;
    if (grants_check_read(bind_string(L, 1, "the path"), resolved, &error)) inputs_add(resolved);
    return 0;
}

static int is_ours(lua_State *L) {
    lua_pushboolean(L, files_is_ours(bind_string(L, 1, "the path")));
    return 1;
}

static int was_read(lua_State *L) {
    char resolved[PATH_SIZE];
    Error error;
    lua_pushboolean(L, path_resolve(bind_string(L, 1, "the path"), resolved, &error) &&
                           inputs_include(resolved));
    return 1;
}

static int was_written(lua_State *L) {
    char resolved[PATH_SIZE];
    Error error;
    lua_pushboolean(L, path_resolve(bind_string(L, 1, "the path"), resolved, &error) &&
                           grants_was_written(resolved));
    return 1;
}

void bind_open_file_set(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"file_set", new_set},
        {"gather", gather},
        {"commit", commit_all},
        {"commit_new", commit_new},
        {"guard", guard},
        {"guard_unlisted", guard_unlisted},
        {"remove", remove_file},
        {"count_as_read", count_as_read},
        {"is_ours", is_ours},
        {"was_read", was_read},
        {"was_written", was_written},
        {NULL, NULL},
    };
    bind_class(L, &FILE_SET_CLASS);
    luaL_getsubtable(L, -1, "support");
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}
