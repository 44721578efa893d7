// How Windows spells paths, as functions of text alone, so that they are tested on every system.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The length of "C:\", "\\server\share\" or "\" at the start, with either separator. 0 for "C:x" and "x".
size_t spelling_root_length(const char *path);

// The length of "\\server\share" at the start, or 0 if the path is not on the network.
size_t spelling_share_length(const char *path);

// Whether Windows takes every part as the name of an ordinary file, exactly as it is written. It does not
// for a device ("NUL", "con.txt", "\\.\pipe", "\\?\C:"), a stream ("a.txt:b"), a drive's own working folder
// ("C:x"), a wildcard, or a name that ends in a dot or a space, which it would drop.
bool spelling_is_ordinary(const char *path);

// Rewrites a path in place with "/" between its parts, and without the "\\?\" that long ones are given.
void spelling_simplify(char *path);
