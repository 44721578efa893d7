// Recognises habits that only the failing line shows, with the values that its variables hold.
#pragma once

#include <lua.h>

#include "script/errors/tokens.h"

// What to write instead, or NULL. `frame` is the user's running function, with its line, and `source` its
// chunk. `culprit` is the variable that the message names, if any. Leaves values on the stack.
const char *line_advice(lua_State *L, lua_Debug *frame, Tokens source, const char *message, Token culprit);
