// The window. The main thread owns it and runs none of the user's code, so it answers however long that
// takes.
#pragma once

#include "image/image.h"
#include "window/event.h"

typedef struct {
    int width, height; // in pixels
    double scale;      // pixels for each logical pixel on this display
} WindowSize;

typedef enum { CURSOR_ARROW, CURSOR_HAND, CURSOR_TEXT, CURSOR_MOVE, CURSOR_SIDEWAYS, CURSOR_COUNT } Cursor;

typedef struct {
    const char *title;
    int size[2];     // in logical pixels, shrunk to fit the display
    bool exact;      // `size` is in real pixels, and is not shrunk
    int smallest[2]; // in logical pixels
} WindowRequest;

// These two are for any thread.
bool window_open(const WindowRequest *request, Error *error);
bool window_is_open(void);

// The rest are for the main thread.

// Sleeps until there is an event, main_thread_wake is called, or the time has passed.
void window_sleep(double seconds);
// Takes the next event, if there is one. Closing the window and Ctrl+Q are both EVENT_QUIT.
bool window_poll(Event *event);
WindowSize window_size(void);
void window_present(const Image *picture, PixelBox changed); // the rest is as it was last time
void window_set_title(const char *title);
void window_set_cursor(Cursor cursor);
// Tells input methods where the caret is: x, y, width and height in pixels, or NULL while nothing takes text.
void window_set_text_area(const int *box);
void window_set_clipboard(const char *text);
const char *window_clipboard(void); // valid until the next call
void window_close(void);
