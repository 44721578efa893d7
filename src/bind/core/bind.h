// What every binding is built from: objects, argument checks and errors. Anything here may raise a Lua error,
// which jumps over C frames, so a binding makes the owning object first and then the resource:
//
//     void **slot = bind_new(L, &GRID_CLASS);
//     Error error;
//     if (!(*slot = grid_new(width, height, &error))) return bind_fail(L, &error);
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <stdint.h>

#include "base/error.h"
#include "image/color.h"
#include "script/errors/failure.h"

typedef struct {
    const char *name; // "grid": what messages and nb.type call it
    const luaL_Reg *methods;
    const luaL_Reg *metamethods; // may be NULL
    void (*release)(void *object);
} BindClass;

// Makes the class's metatable, which scripts cannot see. A misspelt method gets a suggestion.
void bind_class(lua_State *L, const BindClass *class);
// Adds methods from another binding file to a class that has been made.
void bind_add_methods(lua_State *L, const BindClass *class, const luaL_Reg *methods);
// Pushes a table from each class's name to its methods.
void bind_push_method_tables(lua_State *L);
// Pushes an object, and returns the slot for what it owns, which starts as NULL. Its first user value is the
// binding's own, and its second holds the library's tags.
enum { BIND_TAGS = 2 };
void **bind_new(lua_State *L, const BindClass *class);
void *bind_test(lua_State *L, int index, const BindClass *class); // NULL if it is anything else
void *bind_check(lua_State *L, int index, const BindClass *class);
// What nb.type calls any value.
const char *bind_type_name(lua_State *L, int index);
// Each pushes a list.
void bind_push_numbers(lua_State *L, const double *numbers, int count);
void bind_push_integers(lua_State *L, const int *integers, int count);
// Hears of each object as it is made, while its slot is still empty, and of each change to a watched one
// before that happens. Either may raise an error. There is one for each thread, and usually none.
typedef struct {
    void (*on_new)(lua_State *L, const BindClass *class);
    void (*on_change)(lua_State *L, int index);
} BindWatcher;
void bind_set_watcher(const BindWatcher *watcher);
void bind_watch(lua_State *L, int index);
// To be called before changing an object's samples or pixels.
void bind_will_change(lua_State *L, int index);
// Pushes a zeroed block that Lua's collector owns, aligned for doubles.
void *bind_scratch(lua_State *L, size_t count, size_t size);

// These raise an error at the user's line, and never return.
#define bind_error(L, ...) failure_format(L, __VA_ARGS__)
#define bind_fail(L, error) failure_raise(L, error)
// Raises "NAME must be WANTED, not <the value at index>".
_Noreturn int bind_refuse(lua_State *L, int index, const char *name, const char *wanted);
// Pushes the value as a message would put it: 2.5, the string "a", a grid. An object's `__describe`
// may give other words.
const char *bind_describe(lua_State *L, int index);
// Tells the user something at their line, once for each line, without stopping the script.
void bind_hint(lua_State *L, const char *format, ...) PRINTF_LIKE(2);

// Each reads the value at `index`, converts nothing, and calls it `name` when it refuses. Ranges include
// their ends.
double bind_number(lua_State *L, int index, const char *name); // any finite one
double bind_number_in(lua_State *L, int index, const char *name, double low, double high);
lua_Integer bind_integer_in(lua_State *L, int index, const char *name, lua_Integer low, lua_Integer high);
bool bind_boolean(lua_State *L, int index, const char *name);
const char *bind_string(lua_State *L, int index, const char *name); // refuses a NUL inside
int bind_choice(lua_State *L, int index, const char *name, const char *const *choices); // ends with NULL
Color bind_color(lua_State *L, int index, const char *name);
// A list of exactly `count` finite numbers.
void bind_numbers(lua_State *L, int index, const char *name, int count, double *numbers);
// Checks for a table and gives its raw length. It may have names beside its items, as a contour has, but not
// in place of them. For long lists of numbers, since it takes no time.
int bind_list(lua_State *L, int index, const char *name);
// Goes through every key, and refuses any that lies outside the list.
int bind_pure_list(lua_State *L, int index, const char *name);

// A script's path made absolute: for reading it is looked for beside the script, for writing it goes under
// --out. The result replaces the value at `index`.
const char *bind_input_path(lua_State *L, int index);
const char *bind_output_path(lua_State *L, int index);
