// The scale that an X11 desktop asks programs to draw at. Other systems give it through SDL's own units.
#pragma once

// From 1 to 4, and 1 away from X11. For the main thread, once SDL's video has started.
double desktop_scale(void);
