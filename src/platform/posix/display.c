#include "platform/display.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <stdlib.h>

static const double USUAL_DPI = 96;

// Left to choose, SDL ends at a driver that shows nothing, and the program would wait for ever.
bool display_prepare(void) {
#ifdef __APPLE__
    return true;
#else
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    if (x11 && x11[0]) setenv("SDL_VIDEODRIVER", "x11", false);
    if (wayland && wayland[0]) setenv("SDL_VIDEODRIVER", "wayland", false);
    // Otherwise sdl2-compat hides the screen's scale, and all is half size at 2x. It would overwrite a hint.
    setenv("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0", false);
    return getenv("SDL_VIDEODRIVER") != NULL;
#endif
}

// Xlib is loaded as SDL loads it, so that the program still starts on a machine without it.
static void *load_xlib(void) {
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 ? SDL_LoadObject("libX11.so.6") : NULL;
}

// X11 desktops publish their scale as the resource Xft.dpi. SDL reports the monitor's physical density
// instead, which is not the user's choice.
double desktop_scale(void) {
    void *xlib = load_xlib();
    if (!xlib) return 1;
    void *(*open_display)(const char *) = SDL_LoadFunction(xlib, "XOpenDisplay");
    char *(*get_default)(void *, const char *, const char *) = SDL_LoadFunction(xlib, "XGetDefault");
    int (*close_display)(void *) = SDL_LoadFunction(xlib, "XCloseDisplay");
    void *display = open_display && get_default && close_display ? open_display(NULL) : NULL;
    const char *dpi = display ? get_default(display, "Xft", "dpi") : NULL;
    double scale = dpi ? SDL_round(SDL_atof(dpi) / USUAL_DPI * 8) / 8 : 1;
    if (display) close_display(display);
    SDL_UnloadObject(xlib);
    return scale >= 1 ? SDL_min(scale, 4) : 1;
}

#ifdef SDL_VIDEO_DRIVER_X11
static KeySym (*look_up_keysym)(XKeyEvent *, int);

// Rewrites X11's own event for that key, and drops its others.
static int turn_line_feed_into_return(void *unused, SDL_Event *event) {
    (void)unused;
    enum { LINE_FEED = 0xff0a };
    if (event->type != SDL_SYSWMEVENT) return true;
    XKeyEvent *key = &event->syswm.msg->msg.x11.event.xkey;
    if ((key->type != KeyPress && key->type != KeyRelease) || look_up_keysym(key, 0) != LINE_FEED)
        return false;
    event->key = (SDL_KeyboardEvent){
        .type = key->type == KeyPress ? SDL_KEYDOWN : SDL_KEYUP,
        .keysym = {.scancode = SDL_SCANCODE_RETURN, .sym = SDLK_RETURN, .mod = (Uint16)SDL_GetModState()}};
    return true;
}

void display_hear_line_feed(void) {
    void *xlib = load_xlib();
    look_up_keysym = xlib ? SDL_LoadFunction(xlib, "XLookupKeysym") : NULL;
    if (!look_up_keysym) return;
    SDL_SetEventFilter(turn_line_feed_into_return, NULL);
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
}
#else
void display_hear_line_feed(void) {}
#endif
