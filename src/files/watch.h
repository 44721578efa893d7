// Notices when a file that a script read, or looked for, changes. Safe on any thread.
#pragma once

#include <stdbool.h>

enum { WATCH_MOST_FILES = 512 }; // each costs a system call on every poll

// Watches by name, so a file that is replaced by renaming, or that does not exist yet, counts too.
void watch_add(const char *path);
// For a file that the program is about to write itself, which must not cause a reload.
void watch_forget(const char *resolved);
void watch_clear(void);
// Fills PATH_SIZE bytes with the name of one, counting from 0. False past the last.
bool watch_path(int index, char *path);

// True once for each change, at the first call that finds the file as the call before did: the save is over.
bool watch_poll(void);
// Whether a poll has found a change since the last watch_clear.
bool watch_has_changed(void);
