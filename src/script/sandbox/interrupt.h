// Stops running Lua when the cancel flag is up. Nothing in a script can catch the stop or outlive it.
#pragma once

#include <lua.h>

#include "script/errors/blame.h"

// Replaces pcall, xpcall, setmetatable and the coroutine functions, and on the script's thread makes `L` the
// state to be stopped. One that is made inside a scope (base/cancel.h) is stopped along with its maker.
void interrupt_install(lua_State *L);
// Called before the state is closed.
void interrupt_release(void);

// From any thread, after raising the cancel flag. A hook that is always on would slow every instruction,
// so this interrupts the script's thread to set one.
void interrupt_signal(void);

// Raises the stop as a Lua error if the flag is up.
void interrupt_poll(lua_State *L);

// The user's line that was running when the state was stopped.
const Place *interrupt_place(void);
// Records it, unless it is already known.
void interrupt_note_place(lua_State *L);
// For a stop that ended only a scope.
void interrupt_forget_place(void);

typedef struct {
    char text[96]; // such as " (seed 7)", or empty
} Remark;

// What a script last said that it was doing, to follow the message of a limit.
const Remark *interrupt_remark(void);
void interrupt_set_remark(const char *text);

// Makes a coroutine, perhaps of another state on this thread, the one that is running.
void interrupt_switch(lua_State *coroutine);
// The coroutine that is running, or NULL between states.
lua_State *interrupt_running(void);
// The coroutine that is waiting in coroutine.resume for this one, or NULL.
lua_State *interrupt_resumer(const lua_State *coroutine);
