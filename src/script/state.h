// One sandboxed Lua state, from its making to its end.
#pragma once

#include <lua.h>

#include "base/cancel.h"
#include "script/sandbox/interrupt.h"

typedef struct {
    lua_CFunction open_native, open_host; // see loader_install
    // Returns an exit status, or nothing to ask for a restart. On a system where it cannot wait for a
    // message, it returns a function instead, which carries on in its place at the next state_run.
    lua_CFunction body;
} Program;

enum { STATUS_WAITING = -2, STATUS_RESTART, STATUS_OK, STATUS_FAILED, STATUS_USAGE, STATUS_LIMIT };

typedef struct {
    int status;
    CancelReason stopped_by; // when it is set, `status` means nothing
    Place stopped_at;
    Remark remark;
} Outcome;

// Runs the program in a fresh state on this thread, and closes the state. An error that nothing caught
// goes to standard error. Lowers the cancel flag. With STATUS_WAITING, the state stays open for the next
// call.
Outcome state_run(const Program *program);
bool state_is_waiting(void);

// Installs the sandbox and the library in an empty state, whose allocator is heap_allocate. It may raise an
// error.
void state_furnish(lua_State *L, lua_CFunction open_native, lua_CFunction open_host);
