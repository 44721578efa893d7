#include "script/sandbox/runaway.h"

#include <lauxlib.h>
#include <lualib.h>

#include "base/limits.h"
#include "platform/clock.h"
#include "script/sandbox/heap.h"

// Both are needed: on a busy machine, time passes while a thread stands still anywhere.
static const double STUCK_SECONDS = 0.15;
enum { STUCK_LOOKS = 3 };

// Those that can run for ever in a fixed amount of memory. The last is the iterator that gmatch returns.
static const char LIST[] = "local string, table = ...\n"
                           "return string.find, string.match, string.gsub, string.rep, table.concat,\n"
                           "  table.insert, table.move, table.remove, string.gmatch('', '')";
static lua_CFunction functions[9];
// A stack to look at the running function on, since the held thread may be in the middle of using its own.
static lua_State *spare;
static const HeapActivity *activity;

static int find_functions(lua_State *L) {
    if (luaL_loadstring(L, LIST) != LUA_OK) return 0;
    luaL_requiref(L, LUA_STRLIBNAME, luaopen_string, false);
    luaL_requiref(L, LUA_TABLIBNAME, luaopen_table, false);
    lua_call(L, 2, COUNT_OF(functions));
    for (int i = 0; i < COUNT_OF(functions); i++) functions[i] = lua_tocfunction(L, i + 1);
    return 0;
}

void runaway_prepare(void) {
    activity = heap_activity();
    if (spare || !(spare = luaL_newstate())) return;
    lua_pushcfunction(spare, find_functions);
    lua_pcall(spare, 0, 0, 0);
}

static bool is_in_listed_function(lua_State *L) {
    lua_Debug frame;
    if (!spare || !lua_getstack(L, 0, &frame) || !lua_getinfo(spare, "f", &frame)) return false;
    lua_CFunction running = lua_tocfunction(spare, -1);
    lua_pop(spare, 1);
    for (int i = 0; running && i < COUNT_OF(functions); i++)
        if (running == functions[i]) return true;
    return false;
}

bool runaway_is_stuck(lua_State *L) {
    static unsigned seen, looks;
    static double since;
    if (activity->begun != seen || activity->ended != seen) {
        seen = activity->begun;
        since = clock_seconds();
        looks = 0;
    }
    if (++looks < STUCK_LOOKS || clock_seconds() - since < STUCK_SECONDS) return false;
    looks = 0;
    return is_in_listed_function(L);
}
