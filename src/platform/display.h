// What SDL does not settle about the screen and its keyboard. For the main thread.
#pragma once

#include <stdbool.h>

// Call this before starting SDL's video. It returns false if there is no screen that a window could be seen
// on, as over a plain ssh connection.
bool display_prepare(void);

// How much larger the desktop asks programs to draw, beyond what SDL's own units do: from 1 to 4. Call it
// once SDL's video has started.
double desktop_scale(void);

// Has X11's Linefeed key, which SDL drops, arrive as Return. Programs that type for the user, such as
// xdotool, send it for each new line. Call it once SDL's video has started.
void display_hear_line_feed(void);
