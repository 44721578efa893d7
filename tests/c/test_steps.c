// Runs tests/lua/support/steps.lua, whose checks of the editor's margin need the host's private table.
// Given another script, such as tests/bench/tracing.lua, it runs that instead.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/memory.h"
#include "bind/modules.h"
#include "bind/trace/trace.h"
#include "files/grants.h"
#include "files/read.h"
#include "files/rehearsal.h"
#include "image/font.h"
#include "script/console.h"
#include "script/sandbox/loader.h"
#include "script/state.h"

static char script[PATH_SIZE];

static int rehearse(lua_State *L) {
    rehearsal_set(lua_toboolean(L, 1));
    return 0;
}

static int limit_memory(lua_State *L) {
    memory_set_limit((size_t)lua_tointeger(L, 1));
    return 0;
}

static int listen_to_console(lua_State *L) {
    lua_settop(L, 1);
    console_set_listener(L);
    return 0;
}

static int open_host(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"rehearse", rehearse}, {"limit_memory", limit_memory}, {"listen", listen_to_console}, {NULL, NULL}};
    luaL_newlib(L, functions);
    bind_open_trace(L);
    return 1;
}

static int run_checks(lua_State *L) {
    loader_push_globals(L, PROJECT_FOLDER);
    loader_load_file(L, script);
    open_host(L);
    lua_call(L, 1, 0);
    lua_pushinteger(L, STATUS_OK);
    return 1;
}

static void each_line_shows_what_it_made(void **state) {
    (void)state;
    assert_int_equal(state_run(&(Program){bind_open_native, open_host, run_checks}).status, STATUS_OK);
    font_release();
}

int main(int count, char **words) {
    const char *named = count > 1 ? words[1] : PROJECT_FOLDER "/tests/lua/support/steps.lua";
    Error error;
    if (!path_resolve(named, script, &error) || !grants_add(GRANT_READ, PROJECT_FOLDER, &error)) return 1;
    files_set_home(PROJECT_FOLDER);
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_line_shows_what_it_made)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
