// Where print and hints go: a standard stream, and a listener if the window has set one.
#pragma once

#include <lua.h>
#include <stdio.h>

void console_install(lua_State *L);
void console_set_print_stream(FILE *stream); // standard output until then

// Pops a function, or nil, that will be called with each line and with "print" or "hint".
void console_set_listener(lua_State *L);

// Writes "file:line: hint: text" to standard error, once for each line of the user's.
void console_hint(lua_State *L, const char *text);
// Writes "?" for each control character but tabs and line ends, so that a link's text cannot command the
// terminal.
void console_write_plainly(FILE *stream, const char *text, size_t length);
