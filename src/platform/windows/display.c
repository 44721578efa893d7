#include "platform/display.h"

#include <math.h>

#include "platform/windows/console.h"
#include "platform/windows/system.h"

bool display_prepare(void) {
    console_leave();
    return true;
}

// The manifest says that the program draws at this density itself. Windows stretches it on a monitor of
// another.
double desktop_scale(void) {
    HDC screen = GetDC(NULL);
    double dpi = GetDeviceCaps(screen, LOGPIXELSX);
    ReleaseDC(NULL, screen);
    return fmin(fmax(round(dpi / USER_DEFAULT_SCREEN_DPI * 8) / 8, 1), 4);
}

void display_hear_line_feed(void) {}
