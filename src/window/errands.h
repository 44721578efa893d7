// SDL may be used only on the main thread, so the script's thread sends errands there.
#pragma once

#include <stdbool.h>

// Runs `errand` on the main thread and waits for it.
void errands_send(void (*errand)(void *context), void *context);
// Ends the main thread's wait, from any thread.
void errands_wake(void);

// The rest are for the main thread.

void errands_run(void);
// Sleeps until it is woken. For use while SDL is not running; while it is, waking pushes an SDL event.
void errands_wait(double seconds);
void errands_set_sdl_running(bool running);
