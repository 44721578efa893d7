// Loads Lua source, never bytecode: files, modules, and what a script gives to load.
#pragma once

#include <lua.h>
#include <stdbool.h>

// Sets up the globals of scripts/noisebox and scripts/app. `open_native` makes the module "noisebox.native",
// and `open_host` makes "app.host", which only the app can require.
void loader_install(lua_State *L, lua_CFunction open_native, lua_CFunction open_host);

// Runs the app's main file, and pushes what it returns.
void loader_run_app(lua_State *L);

// Pushes fresh globals for a user's script, whose modules are looked for in `folder`, and then in the
// working one.
void loader_push_globals(lua_State *L, const char *folder);

// Replaces the globals on top of the stack with the user's file at the absolute `path`, as a function that
// runs in them. Raises an error if it cannot be read or compiled.
void loader_load_file(lua_State *L, const char *path);

// Skips a byte-order mark and a "#!" line, but not that line's end, so that line numbers stay right.
const char *loader_skip_preamble(const char *text);

// Pops a text, which this state then takes for the file at the resolved `path`, whether or not there is one.
void loader_supply(lua_State *L, const char *path);

// Pushes a file's bytes, or raises an error.
void loader_push_bytes(lua_State *L, const char *path);
