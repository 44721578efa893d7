// Adds "what to write instead" to errors that come from the habits of JavaScript, p5.js and GLSL. It looks
// only at code that has failed, so it never changes what runs. The tests run all that its answers put between
// backticks.
#pragma once

#include <lua.h>
#include <stdbool.h>

// As luaL_loadbufferx does for text, with advice in the message. `code[size]` must be a zero byte. The text
// of a user's chunk is kept under its name, for the advice on errors at run time.
int advice_compile(lua_State *L, const char *code, size_t size, const char *chunk_name);

// For a message handler: may push the message that is on top of the stack again, with advice.
void advice_explain(lua_State *L);

// If the chunk defines a function such as `setup` that only p5.js or Shadertoy would call, pushes advice on
// that.
bool advice_push_uncalled(lua_State *L, const char *chunk_name);
