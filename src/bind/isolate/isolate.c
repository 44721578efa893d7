// support.isolate: makes the guest state, and carries calls to and from it within its allowances.
#include "bind/isolate/isolate.h"

#include <math.h>

#include "base/memory.h"
#include "base/role.h"
#include "base/work_clock.h"
#include "bind/modules.h"
#include "bind/noise/random.h"
#include "files/grants.h"
#include "files/read.h"
#include "noise/random.h"
#include "script/console.h"
#include "script/sandbox/heap.h"
#include "script/sandbox/loader.h"
#include "script/state.h"

static const char ISOLATE_TYPE[] = "isolate";
enum { LONGEST_MESSAGE = 8192 };

// What the outermost call into the guest changes, to be put back.
typedef struct {
    CancelScope outer_scope;
    size_t outer_limit, used;
    double since;
    const char *outer_confinement;
} Visit;

static void begin_visit(Isolate *isolate, Visit *visit) {
    if (isolate->depth++ > 0) return;
    *visit = (Visit){.outer_limit = memory_limit(), .used = memory_used(), .since = work_clock_seconds()};
    visit->outer_scope = cancel_open_scope(visit->since + isolate->seconds_left);
    visit->outer_confinement = grants_confine(files_home());
    double ceiling = (double)visit->used + fmax(isolate->bytes_left, 1);
    if (ceiling < (double)(visit->outer_limit ? visit->outer_limit : SIZE_MAX / 2))
        memory_set_limit((size_t)ceiling);
}

static void close_guest(Isolate *isolate) {
    if (isolate->guest) lua_close(isolate->guest);
    isolate->guest = NULL;
}

// `used` is from before the results were copied, since the copies are the host's to free.
static void end_visit(Isolate *isolate, const Visit *visit, size_t used) {
    if (--isolate->depth > 0) return;
    memory_set_limit(visit->outer_limit);
    grants_confine(visit->outer_confinement);
    isolate->stopped_by = cancel_close_scope(visit->outer_scope);
    isolate->seconds_left -= work_clock_seconds() - visit->since;
    isolate->bytes_left -= (double)used - (double)visit->used;
    if (isolate->stopped_by == CANCEL_NONE) return;
    isolate->stopped_at = *interrupt_place();
    if (cancel_reason() == CANCEL_NONE) interrupt_forget_place();
    close_guest(isolate);
}

// The fallback keeps a message from being the very one by which Lua knows that memory has run out.
static int explain(lua_State *L) {
    if (cancel_reason() != CANCEL_NONE) return 1;
    if (lua_type(L, 1) == LUA_TSTRING && lua_rawlen(L, 1) > LONGEST_MESSAGE) {
        lua_pushlstring(L, lua_tostring(L, 1), LONGEST_MESSAGE);
        lua_replace(L, 1);
    }
    lua_pushliteral(L, "?");
    return blame_explain(L);
}

static int receive(lua_State *L) {
    isolate_copy(L, lua_touserdata(L, 1));
    return lua_gettop(L) - 1;
}

static void note_error(lua_State *L, const Isolate *isolate) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, isolate);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, LEDGER_ERROR);
    lua_pop(L, 1);
}

typedef struct {
    Transfer arguments;
    lua_Integer function;
} Call;

// Runs `body(call)` on the other side from `L`, and returns its results or raises its error in `L`.
static int cross(lua_State *L, lua_CFunction body, Call *call) {
    Isolate *isolate = call->arguments.isolate;
    Side near = call->arguments.source_side, far = other_side(near);
    lua_State *other = isolate->entries[far], *outer_entry = isolate->entries[near];
    if (!isolate->guest) return bind_error(L, "the answer has been stopped");
    if (!lua_checkstack(other, 4)) return bind_fail(L, &(Error){.kind = ERROR_MEMORY});
    Visit visit = {0};
    if (far == SIDE_GUEST) begin_visit(isolate, &visit);
    isolate->entries[near] = L;

    int base = lua_gettop(other), own_base = lua_gettop(L);
    lua_pushcfunction(other, explain);
    lua_pushcfunction(other, body);
    lua_pushlightuserdata(other, call);
    interrupt_switch(other);
    int status = lua_pcall(other, 1, LUA_MULTRET, base + 1);
    interrupt_switch(L);
    if (status == LUA_ERRMEM) cancel_request(CANCEL_MEMORY);
    size_t used = memory_used();

    lua_settop(L, own_base);
    lua_pushcfunction(L, receive);
    Transfer results = {isolate, other, far, base + 2, lua_gettop(other) - base - 1};
    lua_pushlightuserdata(L, &results);
    int receipt = lua_pcall(L, 1, LUA_MULTRET, 0);
    if (receipt == LUA_ERRMEM) cancel_request(CANCEL_MEMORY);
    lua_settop(other, base);

    isolate->entries[near] = outer_entry;
    if (far == SIDE_GUEST) end_visit(isolate, &visit, used);
    luaL_checkstack(L, 4, NULL);
    interrupt_poll(L);
    if (!isolate->guest) return bind_error(L, "the answer has been stopped");
    if (status == LUA_OK && receipt == LUA_OK) return lua_gettop(L) - own_base;
    if (far == SIDE_GUEST) note_error(L, isolate);
    return lua_error(L);
}

static int call_function(lua_State *L) {
    const Call *call = lua_touserdata(L, 1);
    const Transfer *arguments = &call->arguments;
    isolate_copy(L, arguments);
    luaL_checkstack(L, arguments->count + 3, NULL);
    int kept = lua_gettop(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, arguments->isolate);
    lua_rawgeti(L, -1, LEDGER_EXPORTS);
    lua_rawgeti(L, -1, call->function);
    for (int i = 2; i <= kept; i++) lua_pushvalue(L, i);
    lua_call(L, arguments->count, LUA_MULTRET);
    // A generator that was lent goes on from where the borrower left it.
    for (int i = 0; i < arguments->count; i++) {
        const Random *used = bind_test(L, 2 + i, &RANDOM_CLASS);
        if (used) *(Random *)bind_test(arguments->source, arguments->first + i, &RANDOM_CLASS) = *used;
    }
    return lua_gettop(L) - kept - 2;
}

static int call_proxy(lua_State *L) {
    Side home = (Side)lua_tointeger(L, lua_upvalueindex(2));
    Call call = {{lua_touserdata(L, lua_upvalueindex(1)), L, other_side(home), 1, lua_gettop(L)},
                 lua_tointeger(L, lua_upvalueindex(3))};
    return cross(L, call_function, &call);
}

static void open_ledger(lua_State *L, const Isolate *isolate, int handle) {
    lua_createtable(L, LEDGER_ERROR, 0);
    lua_pushvalue(L, handle);
    lua_rawseti(L, -2, LEDGER_HANDLE);
    for (int part = LEDGER_EXPORTS; part <= LEDGER_IMPORTS; part++) {
        lua_newtable(L);
        lua_rawseti(L, -2, part);
    }
    lua_rawsetp(L, LUA_REGISTRYINDEX, isolate);
}

static int open_nothing(lua_State *L) {
    lua_newtable(L);
    return 1;
}

static int listen(lua_State *L) {
    lua_settop(L, 1);
    console_set_listener(L);
    return 0;
}

static int supply(lua_State *L) {
    char path[PATH_SIZE];
    Error error;
    if (!path_resolve(bind_string(L, 1, "the path"), path, &error)) return bind_fail(L, &error);
    lua_settop(L, 2);
    loader_supply(L, path);
    return 0;
}

// Gives the functions by which the host sets the guest to work.
static int furnish(lua_State *L) {
    Isolate *isolate = ((const Call *)lua_touserdata(L, 1))->arguments.isolate;
    lua_pushlightuserdata(L, isolate);
    open_ledger(L, isolate, lua_gettop(L));
    state_furnish(L, isolate->open_native, open_nothing);
    loader_push_globals(L, "");
    lua_getfield(L, -1, "require");
    lua_pushcfunction(L, listen);
    lua_pushcfunction(L, supply);
    return 3;
}

static int close_isolate(lua_State *L) {
    Isolate *isolate = luaL_checkudata(L, 1, ISOLATE_TYPE);
    if (isolate->depth > 0) return 0;
    close_guest(isolate);
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, isolate);
    return 0;
}

static int report_trouble(lua_State *L) {
    const Isolate *isolate = luaL_checkudata(L, 1, ISOLATE_TYPE);
    if (isolate->stopped_by != CANCEL_NONE) {
        lua_pushstring(L, isolate->stopped_by == CANCEL_MEMORY ? "memory" : "timeout");
        lua_pushstring(L, isolate->stopped_at.text);
        return 2;
    }
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, isolate) == LUA_TNIL) return 0;
    lua_pushliteral(L, "error");
    return lua_rawgeti(L, -2, LEDGER_ERROR) == LUA_TNIL ? 0 : 2;
}

static int new_isolate(lua_State *L) {
    double seconds = luaL_checknumber(L, 1), mebibytes = luaL_checknumber(L, 2);
    lua_settop(L, 0);
    Isolate *isolate = lua_newuserdatauv(L, sizeof *isolate, 0);
    *isolate = (Isolate){.open_native = lua_tocfunction(L, lua_upvalueindex(1)),
                         .proxy = call_proxy,
                         .seconds_left = seconds,
                         .bytes_left = mebibytes * (1 << 20)};
    luaL_setmetatable(L, ISOLATE_TYPE);
    open_ledger(L, isolate, 1);
    isolate->entries[SIDE_GUEST] = isolate->guest = lua_newstate(heap_allocate, NULL);
    if (!isolate->guest) return bind_fail(L, &(Error){.kind = ERROR_MEMORY});
    return 1 + cross(L, furnish, &(Call){{isolate, L, SIDE_HOST}});
}

void bind_open_isolate(lua_State *L, lua_CFunction open_native) {
    static const luaL_Reg metamethods[] = {{"__gc", close_isolate}, {"__close", close_isolate}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"isolate", new_isolate}, {"isolate_trouble", report_trouble}, {NULL, NULL}};
    if (thread_is_interface() || grants_are_confined()) return;
    luaL_newmetatable(L, ISOLATE_TYPE);
    luaL_setfuncs(L, metamethods, 0);
    lua_pop(L, 1);
    luaL_getsubtable(L, -1, "support");
    lua_pushcfunction(L, open_native);
    luaL_setfuncs(L, functions, 1);
    lua_pop(L, 1);
}
