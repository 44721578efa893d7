// Gets past a script that is stuck in a system call or a library. Its thread cannot be stopped, so the
// program is started again in the same process, with what the Lua state had asked it to keep.
#pragma once

#include <stdbool.h>

// For the main thread. It returns only if it fails.
void relaunch(char **argv);
// Whether this program was started by `relaunch`. If so, it takes over what was kept.
bool relaunch_resume(void);
