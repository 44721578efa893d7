// Starts the script's thread, and holds it to its deadline and the cancel flag. For the main thread.
// A browser has a version of its own, where the script is in a worker.
#pragma once

#include <stdbool.h>

#include "script/state.h"

// `timeout` is in seconds, and 0 lifts it. `on_finish` is called on the script's thread, to wake the main
// one.
bool supervisor_start(const Program *program, double timeout, void (*on_finish)(void), Error *error);

// To be called several times a second. It enforces the deadline and presses a raised cancel flag on the
// script. True when the run is over, with its exit status; `*stuck` then says that the thread is inside one
// of Lua's own C functions and will not end, and there is no status yet.
bool supervisor_turn(int *status, bool *stuck);
// For a stuck thread. Given `argv`, it relaunches a program that survives limits, or else gives the status to
// exit with at once.
int supervisor_give_up(char **argv);
