// Types into whatever window has the focus, and times each key until the X server has the pixels that show
// it. Usage: key_latency X Y WIDTH HEIGHT KEYS, where the rectangle is a part of the screen that only typing
// changes. It prints one time a line, in milliseconds.
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>
#include <X11/extensions/Xdamage.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/clock.h"

// Typed and then deleted, over and over. It compiles at some keys and not at others, and calls up completion.
static const char TEXT[] = "25 - math.pi / 2 - gain";
enum { SHORTEST_PAUSE = 30, LONGEST_PAUSE = 260, HELD = 20, PATIENCE = 5000 }; // milliseconds

static Display *display;
static Damage damage;
static XRectangle watched;

static double now(void) { return clock_seconds() * 1000; }

static XImage *capture(void) {
    XDamageSubtract(display, damage, None, None);
    return XGetImage(display, DefaultRootWindow(display), watched.x, watched.y, watched.width, watched.height,
                     AllPlanes, ZPixmap);
}

static bool differs(const XImage *before) {
    XImage *after = capture();
    bool is_new = memcmp(before->data, after->data, (size_t)after->bytes_per_line * after->height) != 0;
    XDestroyImage(after);
    return is_new;
}

static bool wait_for_drawing(void) {
    struct pollfd connection = {.fd = ConnectionNumber(display), .events = POLLIN};
    while (!XPending(display))
        if (poll(&connection, 1, PATIENCE) <= 0) return false;
    for (XEvent event; XPending(display);) XNextEvent(display, &event);
    return true;
}

static void send_key(KeySym key, bool is_down) {
    XTestFakeKeyEvent(display, XKeysymToKeycode(display, key), is_down, CurrentTime);
    XFlush(display);
}

// The time is taken once the pixels have been read back and compared, so it errs on the long side.
static bool time_key(KeySym key) {
    XImage *before = capture();
    double start = now();
    send_key(key, true);
    bool is_shown = false;
    while (!is_shown && now() < start + PATIENCE && wait_for_drawing()) is_shown = differs(before);
    if (is_shown) printf("%.3f\n", now() - start);
    XDestroyImage(before);
    poll(NULL, 0, HELD);
    send_key(key, false);
    return is_shown;
}

int main(int argc, char **argv) {
    int first_event, first_error;
    if (argc != 6 || !(display = XOpenDisplay(NULL))) return EXIT_FAILURE;
    if (!XDamageQueryExtension(display, &first_event, &first_error)) return EXIT_FAILURE;
    damage = XDamageCreate(display, DefaultRootWindow(display), XDamageReportNonEmpty);
    long numbers[5];
    for (int i = 0; i < 5; i++) numbers[i] = strtol(argv[i + 1], NULL, 10);
    watched = (XRectangle){(short)numbers[0], (short)numbers[1], numbers[2], numbers[3]};
    int length = (int)strlen(TEXT);
    for (int key = 0; key < numbers[4]; key++) {
        int place = key % (2 * length);
        if (!time_key(place < length ? (KeySym)TEXT[place] : XK_BackSpace)) {
            fprintf(stderr, "key %d never showed\n", key + 1);
            return EXIT_FAILURE;
        }
        poll(NULL, 0, SHORTEST_PAUSE + key * 89 % (LONGEST_PAUSE - SHORTEST_PAUSE));
    }
    XCloseDisplay(display);
    return EXIT_SUCCESS;
}
