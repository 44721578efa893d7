// What the host gives the workbench, in its own Lua state: the window, the user's files, and a hold on the
// script.
#include "base/cancel.h"
#include "bind/host/host.h"

static int stop_script(lua_State *L) {
    static const char *const names[] = {"reload", "escape", NULL};
    cancel_request(bind_choice(L, 1, "the reason", names) == 0 ? CANCEL_RELOAD : CANCEL_ESCAPE);
    return 0;
}

static int quit(lua_State *L) {
    (void)L;
    cancel_request(CANCEL_QUIT);
    return 0;
}

static int progress(lua_State *L) {
    Progress now = progress_current();
    lua_pushstring(L, now.task);
    lua_pushnumber(L, now.fraction);
    return 2;
}

int bind_open_workbench_host(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"stop_script", stop_script}, {"quit", quit}, {"progress", progress}, {NULL, NULL}};
    luaL_newlib(L, functions);
    bind_open_host_common(L);
    bind_open_host_page(L);
    bind_open_host_presets(L);
    bind_open_host_user_files(L);
    bind_open_host_window(L);
    return 1;
}
