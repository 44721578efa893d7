// Tells when the script's thread is stuck inside one of Lua's own C functions, as in a pattern match that
// would take years. No hook fires there, so the thread has to be made to raise the stop from where it stands.
#pragma once

#include <lua.h>
#include <stdbool.h>

// On the script's thread, before it can be interrupted.
void runaway_prepare(void);

// For an interruption's handler, with the coroutine that is running. True once that has stayed for a while in
// a function that only computes, with no allocation: it then holds no lock, and a jump out of it leaves
// nothing half done that closing the state would mind.
bool runaway_is_stuck(lua_State *L);
