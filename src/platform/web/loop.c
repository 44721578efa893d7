#include "platform/loop.h"

#include <emscripten.h>

#include "platform/web/imports.h"

static const Loop *the_loop;

// This leaves main's frame on the stack, with the command line in it.
int loop_run(const Loop *loop) {
    the_loop = loop;
    emscripten_exit_with_live_runtime();
    return 0;
}

// Gives the seconds until the next turn is due, or -1 if there will be none.
EXPORTED double web_turn(void) {
    double seconds;
    if (the_loop->turn(&seconds)) return seconds;
    the_loop->finish();
    return -1;
}
