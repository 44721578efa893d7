// Notices when a file that a script read, or looked for, changes. Safe on any thread.
#pragma once

#include <stdbool.h>

// Watches by name, so a file that is replaced by renaming, or that does not exist yet, counts too.
void watch_add(const char *path);
// For a file that the program is about to write itself, which must not cause a reload.
void watch_forget(const char *resolved);
void watch_clear(void);

// True once for each change, at the first call that finds the file as the call before did: the save is over.
bool watch_poll(void);
