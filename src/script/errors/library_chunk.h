// How the library's own Lua is told from a user's.
#pragma once

#define LIBRARY_CHUNK "=library/"
