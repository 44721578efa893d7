// Drops a file on a window, as a file manager does, by the XDND protocol. Usage: drop WINDOW ABSOLUTE_PATH
#include <X11/Xlib.h>
#include <stdio.h>
#include <stdlib.h>

enum { XDND_VERSION = 5 };

static Display *display;
static Window source, target;

static Atom atom(const char *name) { return XInternAtom(display, name, False); }

static void tell_target(const char *type, long first, long second, long third, long fourth) {
    XClientMessageEvent message = {
        .type = ClientMessage, .window = target, .message_type = atom(type), .format = 32};
    message.data.l[0] = (long)source;
    message.data.l[1] = first;
    message.data.l[2] = second;
    message.data.l[3] = third;
    message.data.l[4] = fourth;
    XSendEvent(display, target, False, NoEventMask, &(XEvent){.xclient = message});
}

static void hand_over(const XSelectionRequestEvent *request, const char *path) {
    char list[4096];
    int length = snprintf(list, sizeof list, "file://%.4000s\r\n", path);
    XChangeProperty(display, request->requestor, request->property, request->target, 8, PropModeReplace,
                    (unsigned char *)list, length);
    XSelectionEvent reply = {.type = SelectionNotify,
                             .requestor = request->requestor,
                             .selection = request->selection,
                             .target = request->target,
                             .property = request->property,
                             .time = request->time};
    XSendEvent(display, request->requestor, False, NoEventMask, &(XEvent){.xselection = reply});
}

int main(int argc, char **argv) {
    if (argc != 3 || !(display = XOpenDisplay(NULL))) return EXIT_FAILURE;
    target = strtoul(argv[1], NULL, 0);
    source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    tell_target("XdndEnter", XDND_VERSION << 24, (long)atom("text/uri-list"), None, None);
    tell_target("XdndPosition", 0, 300 << 16 | 300, CurrentTime, (long)atom("XdndActionCopy"));
    tell_target("XdndDrop", 0, CurrentTime, 0, 0);
    XEvent event;
    do {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest) hand_over(&event.xselectionrequest, argv[2]);
    } while (event.type != ClientMessage || event.xclient.message_type != atom("XdndFinished"));
    XCloseDisplay(display);
    return EXIT_SUCCESS;
}
