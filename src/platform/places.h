// Well-known folders. Each call fills PATH_SIZE bytes, or returns false if there is no such folder. The path
// may hold links, and need not exist.
#pragma once

#include <stdbool.h>

#include "platform/path_syntax.h"

// The folder under which all of the user's documents lie.
bool places_home(char *folder);
// Where programs keep this user's settings, each in a folder of its own. Absolute.
bool places_settings(char *folder);
// The folder that holds the running program, however it was started. Absolute.
bool places_program(char *folder);
// Where output goes if the user did not choose the working folder, as after a double-click. Absolute.
bool places_output(char *folder);
