// Tells a Lua listener which call in a script gave each field, grid and image, and which is about to change
// one.
//
// Making a value only says that a result is on its way: the library may make ten for the one that it returns.
// So that arms a hook, which waits for the call in the script to return, then for the calls of the script's
// own functions that led there, and is taken off again. Code that makes no such values runs with no hook at
// all.
#include "bind/trace/trace.h"

#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "bind/color_field/color_field.h"
#include "bind/field/field.h"
#include "bind/grid/grid.h"
#include "bind/image/image.h"
#include "bind/volume/volume.h"
#include "script/sandbox/interrupt.h"

// Each of these bounds what tracing can cost: frames searched, returns waited through, and reports from one
// site.
enum {
    DEEPEST_LEVEL = 60,
    MOST_IDLE_RETURNS = 50000,
    MOST_CALLBACKS = 500,
    MOST_REPORTS = 200,
    MOST_SITES = 1024
};
// Their addresses are keys in the registry.
static const char CHUNKS = 0, KEPT = 0, LISTENER = 0;
static const BindClass *const TRACED[] = {&VOLUME_CLASS,      &CUBEMAP_CLASS, &FIELD_CLASS,
                                          &COLOR_FIELD_CLASS, &GRID_CLASS,    &IMAGE_CLASS};

// What has been reported of one call or operator in a script since `start`.
typedef struct {
    uintptr_t id;
    int reports;
    const void *changed; // its last subject, so that a loop over pixels need not call Lua
} Site;

static struct {
    bool is_reporting;
    const void *awaited; // the frame that will return into the script
    bool awaits_maker;   // it is the C function that made the value
    int idle_returns;
    Site sites[MOST_SITES];
} trace;

// Lua's interface gives a frame's line, but nothing that tells two calls on a line apart, and before 5.4.6 it
// puts a whole chain of calls on one line. The frame's place in its code does tell them apart, and rises in
// the order of evaluation. It is the fifth word of a CallInfo in every Lua 5.4, and is only ever compared,
// so a wrong word could mix pictures up but do no other harm.
_Static_assert(LUA_VERSION_NUM == 504, "see where this Lua's CallInfo keeps savedpc");
static uintptr_t site_id(const lua_Debug *frame) {
    uintptr_t words[5];
    memcpy(words, frame->i_ci, sizeof words);
    return words[4];
}

// The site's entry, or the free one that it would take; NULL if there is none.
static Site *entry_for(uintptr_t id) {
    enum { MOST_PROBES = 32 };
    for (uintptr_t probe = 0; probe < MOST_PROBES; probe++) {
        Site *site = &trace.sites[(id / 4 + probe * probe) % MOST_SITES];
        if (site->id == id || !site->id) return site;
    }
    return NULL;
}

static bool has_room(const Site *site) { return site && site->reports < MOST_REPORTS; }

// The number of a frame's file, or 0 if it is not traced. An isolated state on this thread has no such files.
static int file_of(lua_State *L, lua_Debug *frame) {
    int top = lua_gettop(L);
    lua_getinfo(L, "S", frame);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &CHUNKS) == LUA_TTABLE) lua_getfield(L, -1, frame->source);
    int file = (int)lua_tointeger(L, -1);
    lua_settop(L, top);
    return file;
}

// The level of the script's nearest frame from `first` outwards, or 0.
static int find_script(lua_State *L, int first, lua_Debug *frame) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    for (int level = first; level < DEEPEST_LEVEL && lua_getstack(L, level, frame); level++)
        if (file_of(L, frame)) return level;
    return 0;
}

// Stands for the outermost function of the script's that leads to a level with only C in between.
static lua_Integer root_of(lua_State *L, int level) {
    lua_Integer root = 0;
    lua_Debug frame;
    for (; level < DEEPEST_LEVEL && lua_getstack(L, level, &frame); level++) {
        int file = file_of(L, &frame);
        if (!file && frame.what[0] != 'C') break;
        if (file) root = (lua_Integer)file << 32 | frame.linedefined;
    }
    return root;
}

static void set_integer(lua_State *L, const char *key, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, key);
}

// Reports the value at `index` for the script's frame at `level`, and gives the listener's answer.
static bool report(lua_State *L, int index, int level, bool is_change) {
    lua_Debug frame, callee;
    lua_getstack(L, level, &frame);
    lua_getstack(L, level - 1, &callee);
    lua_getinfo(L, "l", &frame);
    lua_getinfo(L, "n", &callee);
    Site *site = entry_for(site_id(&frame));
    if (!has_room(site)) return false;
    site->id = site_id(&frame), site->reports++;
    index = lua_absindex(L, index);
    bind_watch(L, index);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &LISTENER);
    lua_pushvalue(L, index);
    lua_createtable(L, 0, 7);
    set_integer(L, "id", (lua_Integer)site->id);
    set_integer(L, "file", file_of(L, &frame));
    set_integer(L, "line", frame.currentline);
    set_integer(L, "function_line", frame.linedefined);
    set_integer(L, "root", root_of(L, level));
    lua_pushboolean(L, is_change);
    lua_setfield(L, -2, "is_change");
    if (callee.name) {
        lua_pushfstring(L, "%s%s", strcmp(callee.namewhat, "method") == 0 ? ":" : "", callee.name);
        lua_setfield(L, -2, "name");
    }
    trace.is_reporting = true;
    lua_call(L, 2, 1);
    trace.is_reporting = false;
    bool answer = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return answer;
}

// An interruption may set its own hook at any moment. It raises the flag first, so none is lost here.
static void set_hook(lua_State *L, lua_Hook hook) {
    lua_sethook(L, hook, hook ? LUA_MASKRET : 0, 0);
    interrupt_poll(L);
}

// Finds the next call to wait for, from a level outwards.
static bool await_from(lua_State *L, int first) {
    lua_Debug frame;
    int level = find_script(L, first, &frame);
    if (!level || !has_room(entry_for(site_id(&frame)))) return false;
    lua_getstack(L, level - 1, &frame);
    trace.awaited = frame.i_ci, trace.awaits_maker = level == 1, trace.idle_returns = 0;
    return true;
}

static bool is_traced(lua_State *L, int index) {
    for (int i = 0; i < COUNT_OF(TRACED); i++)
        if (bind_test(L, index, TRACED[i])) return true;
    return false;
}

// The hook would slow a long loop of callbacks, as in grid:map. What is being filled is then the newest value
// on the maker's stack.
static void stop_waiting(lua_State *L) {
    lua_Debug frame;
    int top = lua_gettop(L);
    for (int level = 0; trace.awaits_maker && level < DEEPEST_LEVEL && lua_getstack(L, level, &frame);
         level++) {
        if (frame.i_ci != trace.awaited) continue;
        lua_pushnil(L);
        for (int slot = 1; lua_getlocal(L, &frame, slot); slot++, lua_settop(L, top + 1))
            if (is_traced(L, -1)) lua_copy(L, -1, top + 1);
        if (!lua_isnil(L, -1) && find_script(L, level + 1, &frame) == level + 1)
            report(L, -1, level + 1, false);
        if (await_from(L, level + 2)) return;
        break;
    }
    trace.awaited = NULL;
    set_hook(L, NULL);
}

static void on_return(lua_State *L, lua_Debug *callee) {
    if (trace.is_reporting) return;
    if (callee->i_ci != trace.awaited) {
        int most = trace.awaits_maker ? MOST_CALLBACKS : MOST_IDLE_RETURNS;
        if (!trace.awaited || ++trace.idle_returns > most) stop_waiting(L);
        return;
    }
    lua_Debug caller;
    lua_getinfo(L, "r", callee);
    bool has_result = callee->ntransfer > 0 && lua_getlocal(L, callee, callee->ftransfer) && is_traced(L, -1);
    // After a caught error, some other call may have been given the awaited frame.
    if (has_result && find_script(L, 1, &caller) == 1) report(L, -1, 1, false);
    trace.awaited = NULL;
    if (!await_from(L, 2)) set_hook(L, NULL);
}

static void on_new(lua_State *L, const BindClass *class) {
    for (int i = 0; i < COUNT_OF(TRACED); i++)
        if (class == TRACED[i] && !trace.is_reporting && await_from(L, 1) && !lua_gethook(L))
            set_hook(L, on_return);
}

static void on_change(lua_State *L, int index) {
    const void *subject = lua_touserdata(L, index);
    lua_Debug frame;
    const Site *direct = lua_getstack(L, 1, &frame) ? entry_for(site_id(&frame)) : NULL;
    if (direct && (direct->changed == subject || !has_room(direct))) return;
    int level = find_script(L, 1, &frame);
    Site *site = level ? entry_for(site_id(&frame)) : NULL;
    if (!has_room(site) || site->changed == subject) return;
    if (report(L, index, level, true))
        for (int i = 0; i < MOST_SITES; i++)
            if (trace.sites[i].changed == subject) trace.sites[i].changed = NULL;
    site->changed = subject;
}

// What is kept only to be shown must not be the reason for running out of memory.
static void let_go(void) {
    lua_State *L = interrupt_running();
    if (!L || !lua_checkstack(L, 4)) return;
    int top = lua_gettop(L);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &KEPT) == LUA_TTABLE) {
        for (lua_pushnil(L); lua_next(L, -2); lua_rawset(L, -4)) {
            lua_copy(L, -2, -1);
            lua_pushnil(L);
        }
    }
    lua_settop(L, top);
    lua_gc(L, LUA_GCCOLLECT);
}

static int start(lua_State *L) {
    static const BindWatcher watcher = {on_new, on_change};
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 2, LUA_TTABLE);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    lua_settop(L, 3);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &LISTENER);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &KEPT);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &CHUNKS);
    memset(&trace, 0, sizeof trace);
    memory_set_last_resort(let_go);
    bind_set_watcher(&watcher);
    return 0;
}

static void refuse_change(lua_State *L, int index) {
    bind_error(L, "it changes a%s %s", bind_test(L, index, &IMAGE_CLASS) ? "n" : "",
               bind_type_name(L, index));
}

static int protect(lua_State *L) {
    static const BindWatcher watcher = {NULL, refuse_change};
    luaL_checktype(L, 1, LUA_TTABLE);
    for (int i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++, lua_pop(L, 1)) bind_watch(L, -1);
    bind_set_watcher(&watcher);
    return 0;
}

static int stop(lua_State *L) {
    (void)L;
    bind_set_watcher(NULL);
    trace.awaited = NULL, trace.is_reporting = false;
    return 0;
}

void bind_open_trace(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"start", start}, {"protect", protect}, {"stop", stop}, {NULL, NULL}};
    stop(L); // the last state may have been ended while it traced
    luaL_newlib(L, functions);
    luaL_setfuncs(L, TRACE_VALUE_FUNCTIONS, 0);
    lua_setfield(L, -2, "trace");
}
