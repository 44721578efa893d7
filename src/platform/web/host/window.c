// The window is the page's canvas, which is there from the start.
#include "window/window.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "platform/web/imports.h"
#include "window/main_thread.h"

void main_thread_wake(void) {}
void main_thread_run(void) {}

bool window_open(const WindowRequest *request, Error *error) {
    return error_set(error, "there is no display");
}
bool window_is_open(void) { return js_has_window(); }
void window_sleep(double seconds) {}
void window_close(void) {}

static EventKind event_kind(void) {
    static const char *const names[] = {
        [EVENT_MOVE] = "move",     [EVENT_PRESS] = "press",    [EVENT_RELEASE] = "release",
        [EVENT_WHEEL] = "wheel",   [EVENT_LEAVE] = "leave",    [EVENT_KEY] = "key",
        [EVENT_KEY_UP] = "key_up", [EVENT_TEXT] = "text",      [EVENT_DROP] = "drop",
        [EVENT_BLUR] = "blur",     [EVENT_COMPOSE] = "compose"};
    char name[16];
    js_event_text("type", name, sizeof name);
    for (int kind = 0; kind < COUNT_OF(names); kind++)
        if (names[kind] && strcmp(names[kind], name) == 0) return (EventKind)kind;
    return EVENT_RESIZE;
}

bool window_poll(Event *event) {
    if (!js_next_event()) return false;
    *event = (Event){.kind = event_kind(),
                     .x = js_event_number("x"),
                     .y = js_event_number("y"),
                     .dx = js_event_number("dx"),
                     .dy = js_event_number("dy"),
                     .button = (int)js_event_number("button"),
                     .clicks = (int)js_event_number("clicks"),
                     .caret = (int)js_event_number("caret"),
                     .command = js_event_number("command"),
                     .shift = js_event_number("shift"),
                     .ctrl = js_event_number("ctrl"),
                     .alt = js_event_number("alt"),
                     .repeated = js_event_number("repeated")};
    js_event_text("text", event->text, sizeof event->text);
    return true;
}

WindowSize window_size(void) {
    WindowSize size;
    js_measure_window(&size.width, &size.height, &size.scale);
    return size;
}

void window_present(const Image *picture, PixelBox changed) {
    const int box[] = {changed.left, changed.top, box_width(changed), box_height(changed)};
    js_present(picture->pixels, picture->width, picture->height, box);
}

void window_set_title(const char *title) { js_set_title(title); }

void window_set_cursor(Cursor cursor) {
    static const char *const names[CURSOR_COUNT] = {"default", "pointer", "text", "move", "ew-resize"};
    js_set_cursor(names[cursor]);
}

void window_set_text_area(const int *box) { js_set_text_area(box); }
void window_set_clipboard(const char *text) { js_set_clipboard(text); }

const char *window_clipboard(void) {
    static char *text;
    size_t size = js_clipboard(NULL, 0);
    free(text);
    text = malloc(size);
    return text && js_clipboard(text, size) == size ? text : "";
}
