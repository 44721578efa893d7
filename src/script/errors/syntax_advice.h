// Recognises the syntax of JavaScript, GLSL and Python at the place where Lua's parser gave up.
#pragma once

#include "script/errors/tokens.h"

// What to write instead, or NULL. `stop` points into the token that Lua's `message` is about, or at the end.
const char *syntax_advice(Tokens tokens, const char *stop, const char *message);
