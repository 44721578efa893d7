#include "script/state.h"

#include "base/memory.h"
#include "script/console.h"
#include "script/repeatable/repeatable.h"
#include "script/sandbox/globals.h"
#include "script/sandbox/heap.h"
#include "script/sandbox/interrupt.h"
#include "script/sandbox/loader.h"

static lua_State *waiting; // with its way of carrying on at the top of its stack

bool state_is_waiting(void) { return waiting != NULL; }

static void collect(void) {
    if (interrupt_running()) lua_gc(interrupt_running(), LUA_GCCOLLECT);
}

void state_furnish(lua_State *L, lua_CFunction open_native, lua_CFunction open_host) {
    globals_install(L);
    interrupt_install(L);
    repeatable_install_pairs(L);
    repeatable_install_sort(L);
    repeatable_install_math(L);
    console_install(L);
    loader_install(L, open_native, open_host);
}

static int start(lua_State *L) {
    const Program *program = lua_touserdata(L, 1);
    state_furnish(L, program->open_native, program->open_host);
    lua_pushcfunction(L, program->body);
    lua_call(L, 0, 1);
    return 1;
}

static int explain_unless_stopped(lua_State *L) {
    return cancel_reason() == CANCEL_NONE ? blame_explain(L) : 1;
}

static int run_protected(lua_State *L, const Program *program) {
    if (L != waiting) {
        lua_pushcfunction(L, explain_unless_stopped);
        lua_pushcfunction(L, start);
    }
    lua_pushlightuserdata(L, (void *)program);
    int result = lua_pcall(L, 1, 1, 1);
    if (result == LUA_OK && lua_isfunction(L, -1)) return STATUS_WAITING;
    if (result == LUA_OK) return lua_isinteger(L, -1) ? (int)lua_tointeger(L, -1) : STATUS_RESTART;
    if (result == LUA_ERRMEM) cancel_request(CANCEL_MEMORY);
    if (cancel_reason() != CANCEL_NONE) return STATUS_RESTART;
    fprintf(stderr, "noisebox: %s\n",
            lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "an error occurred");
    return STATUS_FAILED;
}

Outcome state_run(const Program *program) {
    Outcome outcome = {STATUS_RESTART};
    lua_State *L = waiting ? waiting : lua_newstate(heap_allocate, NULL);
    if (L) {
        memory_set_reclaimer(collect);
        outcome.status = run_protected(L, program);
        waiting = outcome.status == STATUS_WAITING ? L : NULL;
        if (waiting) return outcome;
        outcome.stopped_at = *interrupt_place();
        outcome.remark = *interrupt_remark();
        interrupt_release();
        memory_set_reclaimer(NULL);
        lua_close(L);
    } else {
        cancel_request(CANCEL_MEMORY);
    }
    CancelReason reason = cancel_clear();
    // A program that reached its end is not undone by a flag raised just afterwards.
    if (outcome.status == STATUS_RESTART) outcome.stopped_by = reason;
    return outcome;
}
