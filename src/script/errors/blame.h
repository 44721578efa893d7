// Puts errors at the user's line. Our own chunks are named "=library/...", and users' files "@" and their
// path.
#pragma once

#include <lua.h>
#include <stdbool.h>

#include "platform/path_syntax.h"
#include "script/errors/library_chunk.h"

typedef struct {
    char text[PATH_SIZE + 16]; // "file:line", or empty
} Place;

// The innermost line of a user's file on the stack. Allocates nothing, so it serves when memory has run out.
bool blame_place(lua_State *L, Place *place);
// Where the function on top of the stack, which is popped, starts.
bool blame_definition(lua_State *L, Place *place);
// The path of the user's file that is running at `level`, or NULL. Sets `*more` to whether the level exists.
const char *blame_file_at(lua_State *L, int level, bool *more);

// Tells blame_explain of a user's file, whose name Lua's own messages cut short.
void blame_register(lua_State *L, const char *path);
// Replaces the cut-short name at the start of the message on top of the stack. False if it starts with none.
bool blame_restore_name(lua_State *L);

// A message handler: gives "file:line: message" for any error value. A second argument is the place to name
// when no line of the user's is on the stack.
int blame_explain(lua_State *L);
