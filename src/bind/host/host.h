// The private tables that scripts/app gets from require "app.host": one in the script's Lua state, and
// another in the workbench's.
#pragma once

#include "bind/core/bind.h"
#include "cli/access.h"

// Both must outlive every Lua state.
void bind_host_configure(const CommandLine *line, const UserFolders *folders);

int bind_open_script_host(lua_State *L);
int bind_open_workbench_host(lua_State *L);

// Calls the function on top of the stack with each message from the workbench, until the state is stopped.
// An error goes back as a message with only a `problem`. Where it cannot wait, it returns a function that
// carries on.
int bind_serve_messages(lua_State *L);
// Pushes this thread's next message, if there is one.
bool bind_push_message(lua_State *L);
// Pushes a list of the window's waiting events. `on_drop` hears of a dropped file first.
void bind_push_events(lua_State *L, void (*on_drop)(const char *path));

// The parts that have files of their own. Each adds to the table on top of the stack.
void bind_open_host_common(lua_State *L);
void bind_open_host_messages(lua_State *L);
void bind_open_host_page(lua_State *L);
void bind_open_host_presets(lua_State *L);
void bind_open_host_publishing(lua_State *L);
void bind_open_host_video(lua_State *L);
void bind_open_host_user_files(lua_State *L);
void bind_open_host_window(lua_State *L);
