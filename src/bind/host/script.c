// What the host gives the commands, in the script's Lua state: limits, restarts and the terminal.
#include "base/cpu.h"
#include "base/memory.h"
#include "base/meter.h"
#include "base/parallel.h"
#include "bind/core/options.h"
#include "bind/host/host.h"
#include "bind/trace/trace.h"
#include "files/grants.h"
#include "files/read.h"
#include "files/rehearsal.h"
#include "platform/stream.h"
#include "script/carry.h"
#include "script/console.h"
#include "script/runner.h"
#include "window/window.h"

static void add_stop(lua_State *L) {
    static const char *const reasons[] = {NULL, "reload", "escape", "memory", "timeout", NULL};
    const Outcome *previous = runner_previous();
    if (!reasons[previous->stopped_by]) return;
    lua_newtable(L);
    lua_pushstring(L, reasons[previous->stopped_by]);
    lua_setfield(L, -2, "reason");
    lua_pushstring(L, previous->stopped_at.text[0] ? previous->stopped_at.text : NULL);
    lua_setfield(L, -2, "place");
    lua_pushstring(L, previous->stopped_by >= CANCEL_MEMORY ? runner_describe_limit(previous) : NULL);
    lua_setfield(L, -2, "message");
    lua_setfield(L, -2, "stop");
}

static int host_keep(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    carry_store(L, "", 1);
    return 0;
}

static int host_store(lua_State *L) {
    carry_store(L, bind_string(L, 1, "the key"), 2);
    return 0;
}

static int host_fetch(lua_State *L) { return carry_push(L, bind_string(L, 1, "the key")); }

static int host_renew_deadline(lua_State *L) {
    (void)L;
    runner_renew_deadline();
    return 0;
}

static int host_limit_work(lua_State *L) {
    runner_limit_work(luaL_checknumber(L, 1));
    return 0;
}

static int host_lift_deadline(lua_State *L) {
    (void)L;
    runner_lift_deadline();
    return 0;
}

static int host_survive_limits(lua_State *L) {
    runner_survive_limits(bind_boolean(L, 1, "survive"));
    return 0;
}

static int host_rehearse(lua_State *L) {
    lua_pushboolean(L, rehearsal_set(bind_boolean(L, 1, "on")));
    return 1;
}

static int host_admit_guest(lua_State *L) {
    (void)L;
    grants_admit_guest(files_home());
    return 0;
}

static int host_allow_printing(lua_State *L) {
    rehearsal_allow_printing(!lua_toboolean(L, 1));
    return 0;
}

static int host_restart(lua_State *L) {
    cancel_request(CANCEL_RELOAD);
    interrupt_poll(L);
    return 0;
}

static int host_show_count(lua_State *L) {
    meter_set_count(bind_string(L, 1, "the count"));
    return 0;
}

static int host_read_line(lua_State *L) {
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    int byte;
    while ((byte = stream_next_input()) != EOF && byte != '\n') luaL_addchar(&line, (char)byte);
    luaL_pushresult(&line);
    return byte == EOF && lua_rawlen(L, -1) == 0 ? 0 : 1;
}

static int host_is_terminal(lua_State *L) {
    static const char *const streams[] = {"input", "output", "error", NULL};
    lua_pushboolean(
        L, stream_is_terminal((FILE *[]){stdin, stdout, stderr}[bind_choice(L, 1, "the stream", streams)]));
    return 1;
}

static int host_listen(lua_State *L) {
    lua_settop(L, 1);
    console_set_listener(L);
    return 0;
}

static int host_resources(lua_State *L) {
    lua_pushinteger(L, parallel_workers());
    lua_pushstring(L, CPU_LEVEL_NAMES[cpu_level()]);
    lua_pushnumber(L, (double)memory_used() / (1 << 20));
    return 3;
}

static int open_window(lua_State *L) {
    static const Option options[] = {
        {"size", option_size, offsetof(WindowRequest, size)},
        {"exact", option_boolean, offsetof(WindowRequest, exact)},
        {"smallest", option_size, offsetof(WindowRequest, smallest)},
        {NULL},
    };
    WindowRequest request = {"noisebox", {1600, 900}, false, {1, 1}};
    options_read(L, 1, "open_window", options, &request);
    Error error;
    bool opened = window_open(&request, &error);
    lua_pushboolean(L, opened);
    lua_pushstring(L, opened ? NULL : error.message);
    return 2;
}

int bind_open_script_host(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"keep", host_keep},
        {"store", host_store},
        {"fetch", host_fetch},
        {"renew_deadline", host_renew_deadline},
        {"limit_work", host_limit_work},
        {"lift_deadline", host_lift_deadline},
        {"survive_limits", host_survive_limits},
        {"rehearse", host_rehearse},
        {"admit_guest", host_admit_guest},
        {"allow_printing", host_allow_printing},
        {"restart", host_restart},
        {"open_window", open_window},
        {"show_count", host_show_count},
        {"read_line", host_read_line},
        {"is_terminal", host_is_terminal},
        {"listen", host_listen},
        {"resources", host_resources},
        {NULL, NULL},
    };
    grants_admit_guest(NULL); // the last state's, if it had one, has gone with it
    luaL_newlib(L, functions);
    bind_open_host_common(L);
    bind_open_trace(L);
    bind_open_host_publishing(L);
    bind_open_host_video(L);
    add_stop(L);
    if (!carry_push(L, "")) lua_newtable(L);
    lua_setfield(L, -2, "kept");
    lua_pushboolean(L, window_is_open());
    lua_setfield(L, -2, "has_window");
    return 1;
}
