// How this system spells a path. files/path.h builds on it.
//
// On every system a path is UTF-8 and "/" is accepted between its parts, so that is what the program writes,
// and the only separator in a path that src/platform gives. What a user types may hold the system's own.
#pragma once

#include <stddef.h>

enum { PATH_SIZE = 4096 }; // bytes in every buffer for a path, with its NUL

// All the characters that separate parts, starting with "/".
extern const char PATH_SEPARATORS[];

// The length of the start of an absolute path, such as "/" or "C:\", with its separator. 0 for any other
// path.
size_t path_root_length(const char *path);

// As strncmp, but 0 for two spellings that the system always takes as one, such as "C:\Maps" and "c:/maps".
int path_compare(const char *a, const char *b, size_t length);

// Writes the path in lower case, for each letter beyond ASCII that the system takes in either case.
void path_fold(const char *path, char folded[PATH_SIZE]);

// Call this for a path that the user gave, never for a script's. It rewrites the path in place with "/". If
// the path is on a server, that share may be reached from then on; any other is refused without being looked
// at.
void path_adopt(char *path);
