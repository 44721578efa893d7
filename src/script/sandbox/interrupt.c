#include "script/sandbox/interrupt.h"

#include <lauxlib.h>
#include <stdatomic.h>
#include <stdio.h>

#include "base/cancel.h"
#include "base/role.h"
#include "platform/interruption.h"
#include "script/repeatable/key_watch.h"
#include "script/sandbox/runaway.h"
#include "script/sandbox/withheld.h"

static _Atomic(lua_State *) running[ROLE_COUNT];
static Place stopped_at;
static Remark remark;
static Interruption interruption;

lua_State *interrupt_running(void) { return running[thread_role]; }
const Place *interrupt_place(void) { return &stopped_at; }
const Remark *interrupt_remark(void) { return &remark; }
void interrupt_set_remark(const char *text) { snprintf(remark.text, sizeof remark.text, "%s", text); }

void interrupt_note_place(lua_State *L) {
    if (!stopped_at.text[0]) blame_place(L, &stopped_at);
}

void interrupt_forget_place(void) { stopped_at.text[0] = '\0'; }

// Without threads nobody signals a scope's deadline, so inside one the hook stays on, and looks this often.
enum { INSTRUCTIONS_BETWEEN_LOOKS = 200 };

static void on_hook(lua_State *L, lua_Debug *event) {
    (void)event;
    if (!cancel_is_in_scope())
        lua_sethook(L, NULL, 0, 0);
    else if (lua_gethookcount(L) != INSTRUCTIONS_BETWEEN_LOOKS) // setting a hook walks the whole stack
        lua_sethook(L, on_hook, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_LOOKS);
    interrupt_poll(L);
}

// While the hook stays armed, every __close handler fails at its first instruction.
static void arm_hook(lua_State *L) { lua_sethook(L, on_hook, LUA_MASKCOUNT, 1); }

void interrupt_poll(lua_State *L) {
    if (cancel_reason() == CANCEL_NONE) return;
    interrupt_note_place(L);
    arm_hook(L);
    lua_pushnil(L);
    lua_error(L);
}

static void leave_runaway(void *unused) {
    (void)unused;
    interrupt_poll(running[ROLE_SCRIPT]);
}

// Lua allows setting a hook at any instruction of the thread that runs it.
static void on_interruption(void *unused) {
    (void)unused;
    lua_State *L = running[ROLE_SCRIPT];
    if (!L) return;
    arm_hook(L);
    if (cancel_is_pending() && runaway_is_stuck(L)) interruption_divert(&interruption, leave_runaway);
}

void interrupt_signal(void) { interruption_send(&interruption); }

// Running out of memory is a limit like any other: a script cannot catch it and carry on.
static void poll_after(lua_State *L, int status) {
    if (status == LUA_ERRMEM) cancel_request(CANCEL_MEMORY);
    interrupt_poll(L);
}

// Below the results lie `hidden` values, then true.
static int finish_protected(lua_State *L, int status, lua_KContext hidden) {
    poll_after(L, status);
    if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(L) - (int)hidden;
    withheld_explain(L);
    lua_pushboolean(L, false);
    lua_insert(L, -2);
    return 2;
}

static int guarded_pcall(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushboolean(L, true);
    lua_insert(L, 1);
    return finish_protected(L, lua_pcallk(L, lua_gettop(L) - 2, LUA_MULTRET, 0, 0, finish_protected), 0);
}

// A handler called from inside the hook would run with hooks off, and could loop for ever.
static int guarded_handler(lua_State *L) {
    if (cancel_reason() != CANCEL_NONE) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

static int guarded_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, guarded_handler, 1);
    lua_insert(L, 1);
    lua_copy(L, 2, 3);
    lua_pushboolean(L, true);
    lua_replace(L, 2);
    return finish_protected(L, lua_pcallk(L, lua_gettop(L) - 3, LUA_MULTRET, 1, 1, finish_protected), 1);
}

// Hooks belong to one coroutine, so the signal must know which is running.
void interrupt_switch(lua_State *coroutine) {
    running[thread_role] = coroutine;
    if (cancel_reason() != CANCEL_NONE || (cancel_is_in_scope() && !lua_gethookmask(coroutine)))
        arm_hook(coroutine);
}

// The resumes that are in progress, innermost first. Each lives in a frame of `resume`.
typedef struct Resume {
    lua_State *coroutine, *resumer;
    const struct Resume *outer;
} Resume;
static _Thread_local const Resume *resumes;

lua_State *interrupt_resumer(const lua_State *coroutine) {
    const Resume *link = resumes;
    while (link && link->coroutine != coroutine) link = link->outer;
    return link ? link->resumer : NULL;
}

// Resumes the coroutine at index 1 with the values above it, and leaves its results or its error in their
// place. Calling Lua's own resume instead would halve the depth to which coroutines can nest.
static bool resume(lua_State *L) {
    lua_State *coroutine = lua_tothread(L, 1);
    int count = lua_gettop(L) - 1;
    if (!lua_checkstack(coroutine, count)) luaL_error(L, "too many arguments to resume");
    lua_xmove(L, coroutine, count);
    interrupt_switch(coroutine);
    Resume link = {coroutine, L, resumes};
    resumes = &link;
    int status = lua_resume(coroutine, L, count, &count);
    resumes = link.outer;
    running[thread_role] = L;
    poll_after(L, status);
    if (status > LUA_YIELD) count = 1;
    luaL_checkstack(L, count + 2, "too many results to resume");
    lua_xmove(coroutine, L, count);
    return status <= LUA_YIELD;
}

static int guarded_resume(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_pushboolean(L, resume(L));
    lua_replace(L, 1);
    return lua_gettop(L);
}

// Its upvalue is Lua's own.
static int guarded_close(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_settop(L, 1);
    lua_State *coroutine = lua_tothread(L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, 1);
    interrupt_switch(coroutine);
    int status = lua_pcall(L, 1, LUA_MULTRET, 0);
    running[thread_role] = L;
    poll_after(L, lua_status(coroutine) == LUA_ERRMEM ? LUA_ERRMEM : status);
    return status == LUA_OK ? lua_gettop(L) - 1 : lua_error(L);
}

// Its upvalues are the coroutine and the guarded close.
static int call_wrapped(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    if (resume(L)) return lua_gettop(L) - 1;
    if (lua_status(lua_tothread(L, 1)) > LUA_YIELD) {
        lua_pushvalue(L, lua_upvalueindex(2));
        lua_pushvalue(L, 1);
        lua_call(L, 1, 2);
    }
    return lua_error(L);
}

static int guarded_wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *coroutine = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, coroutine, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushcclosure(L, call_wrapped, 2);
    return 1;
}

// A finalizer runs with hooks off, so it could not be stopped.
static int guarded_setmetatable(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_argexpected(L, lua_isnil(L, 2) || lua_istable(L, 2), 2, "nil or table");
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL)
        return luaL_error(L, "cannot change a protected metatable");
    if (lua_istable(L, 2)) {
        lua_pushliteral(L, "__gc");
        if (lua_rawget(L, 2) != LUA_TNIL)
            return luaL_error(L, "the sandbox does not allow __gc; use __close");
    }
    lua_settop(L, 2);
    key_watch_stop(L);
    lua_setmetatable(L, 1);
    return 1;
}

void interrupt_install(lua_State *L) {
    running[thread_role] = L;
    if (!thread_is_interface() && !cancel_is_in_scope()) {
        stopped_at.text[0] = remark.text[0] = '\0';
        runaway_prepare();
        interruption_open(&interruption, on_interruption, NULL);
    }

    lua_register(L, "pcall", guarded_pcall);
    lua_register(L, "xpcall", guarded_xpcall);
    lua_register(L, "setmetatable", guarded_setmetatable);
    lua_getglobal(L, "coroutine");
    int library = lua_gettop(L);
    lua_pushcfunction(L, guarded_resume);
    lua_setfield(L, library, "resume");
    lua_getfield(L, library, "close");
    lua_pushcclosure(L, guarded_close, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, library, "close");
    lua_pushcclosure(L, guarded_wrap, 1);
    lua_setfield(L, library, "wrap");
    lua_pop(L, 1);
}

void interrupt_release(void) {
    if (!thread_is_interface()) interruption_close(&interruption);
    running[thread_role] = NULL;
}
