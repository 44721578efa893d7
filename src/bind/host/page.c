// host.page, which the workbench has only in a browser.
#include "window/page.h"
#include "bind/host/host.h"

static int tell(lua_State *L) {
    page_tell(bind_string(L, 1, "the notice"));
    return 0;
}

static int take(lua_State *L) {
    size_t size = page_notice_size();
    if (size == 0) return 0;
    luaL_Buffer text;
    page_take_notice(luaL_buffinitsize(L, &text, size));
    luaL_pushresultsize(&text, size);
    return 1;
}

void bind_open_host_page(lua_State *L) {
    static const luaL_Reg functions[] = {{"tell", tell}, {"take", take}, {NULL, NULL}};
    if (!page_exists()) return;
    luaL_newlib(L, functions);
    lua_setfield(L, -2, "page");
}
