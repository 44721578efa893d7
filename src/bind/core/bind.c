// Objects and errors for bindings; the argument checks are in arguments.c.
#include "bind/core/bind.h"

#include <stdarg.h>
#include <string.h>

#include "base/suggest.h"
#include "script/console.h"
#include "script/sandbox/heap.h"

typedef struct {
    const BindClass *class;
    void *object;
    bool is_watched;
} Box;

static _Thread_local const BindWatcher *watcher;

// Scripts never hold a scratch block, so the only other userdata of this size is a file under --trust.
static Box *box_at(lua_State *L, int index) {
    Box *box = lua_touserdata(L, index);
    return box && lua_rawlen(L, index) == sizeof *box ? box : NULL;
}

static int release(lua_State *L) {
    Box *box = lua_touserdata(L, 1);
    if (box->object && box->class->release) box->class->release(box->object);
    box->object = NULL;
    return 0;
}

// Its upvalue is the class's name.
static int refuse_method(lua_State *L) {
    const char *class = lua_tostring(L, lua_upvalueindex(1));
    const char *article = strchr("aeiou", class[0]) ? "an" : "a";
    if (lua_type(L, 2) != LUA_TSTRING)
        bind_error(L, "%s %s is not a list; it has only methods", article, class);
    Suggestion suggestion = suggestion_for(lua_tostring(L, 2));
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) suggestion_offer(&suggestion, lua_tostring(L, -2));
    if (suggestion.best)
        bind_error(L, "%s %s has no method '%s'; did you mean '%s'?", article, class, suggestion.typed,
                   suggestion.best);
    bind_error(L, "%s %s has no method '%s'; `noisebox help %s` lists them", article, class, suggestion.typed,
               luaL_gsub(L, class, " ", ""));
}

static void push_methods(lua_State *L, const BindClass *class) {
    lua_newtable(L);
    if (class->methods) luaL_setfuncs(L, class->methods, 0);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, class->name);
    lua_pushcclosure(L, refuse_method, 1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
}

void bind_push_method_tables(lua_State *L) { luaL_getsubtable(L, LUA_REGISTRYINDEX, "method tables"); }

void bind_class(lua_State *L, const BindClass *class) {
    bool made = lua_rawgetp(L, LUA_REGISTRYINDEX, class) != LUA_TNIL;
    lua_pop(L, 1);
    if (made) return;
    lua_newtable(L);
    lua_pushstring(L, class->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, class->name);
    lua_setfield(L, -2, "__metatable");
    lua_pushcfunction(L, release);
    lua_setfield(L, -2, "__gc");
    bind_push_method_tables(L);
    push_methods(L, class);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, class->name);
    lua_setfield(L, -3, "__index");
    lua_pop(L, 1);
    if (class->metamethods) luaL_setfuncs(L, class->metamethods, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, class);
}

void bind_add_methods(lua_State *L, const BindClass *class, const luaL_Reg *methods) {
    bind_class(L, class);
    bind_push_method_tables(L);
    lua_getfield(L, -1, class->name);
    luaL_setfuncs(L, methods, 0);
    lua_pop(L, 2);
}

void **bind_new(lua_State *L, const BindClass *class) {
    luaL_checkstack(L, 4, NULL);
    heap_keep_pace(L);
    Box *box = lua_newuserdatauv(L, sizeof *box, BIND_TAGS);
    *box = (Box){class, NULL, false};
    lua_rawgetp(L, LUA_REGISTRYINDEX, class);
    lua_setmetatable(L, -2);
    if (watcher && watcher->on_new) watcher->on_new(L, class);
    return &box->object;
}

void bind_set_watcher(const BindWatcher *new_watcher) { watcher = new_watcher; }

void bind_watch(lua_State *L, int index) {
    Box *box = box_at(L, index);
    if (box) box->is_watched = true;
}

void bind_will_change(lua_State *L, int index) {
    const Box *box = watcher ? box_at(L, index) : NULL;
    if (box && box->is_watched) watcher->on_change(L, index);
}

void *bind_test(lua_State *L, int index, const BindClass *class) {
    const Box *box = box_at(L, index);
    return box && box->class == class ? box->object : NULL;
}

void *bind_check(lua_State *L, int index, const BindClass *class) {
    void *object = bind_test(L, index, class);
    if (object) return object;
    char wanted[64], name[96];
    snprintf(wanted, sizeof wanted, "%s %s", strchr("aeiou", class->name[0]) ? "an" : "a", class->name);
    lua_Debug call;
    if (!lua_getstack(L, 0, &call) || !lua_getinfo(L, "n", &call) || !call.name || index < 1)
        bind_refuse(L, index, "the value", wanted);
    bind_push_method_tables(L);
    lua_getfield(L, -1, class->name);
    lua_pushstring(L, call.name);
    bool is_method = lua_rawget(L, -2) != LUA_TNIL;
    lua_pop(L, 3);
    if (index == 1 && is_method && strcmp(call.namewhat, "field") == 0)
        bind_error(L, "call %s with a colon, as in %s:%s(...)", call.name, class->name, call.name);
    snprintf(name, sizeof name, "argument %d of %s", index - (strcmp(call.namewhat, "method") == 0),
             call.name);
    bind_refuse(L, index, name, wanted);
}

void *bind_scratch(lua_State *L, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        bind_fail(L, &(Error){.kind = ERROR_MEMORY});
    luaL_checkstack(L, 4, NULL);
    return memset(lua_newuserdatauv(L, bytes, 0), 0, bytes);
}

void bind_hint(lua_State *L, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    console_hint(L, text);
}
