// The window. The main thread owns it and runs no Lua, so it answers however long a frame takes.
#pragma once

#include "image/image.h"

typedef struct {
    int width, height; // in pixels
    double scale;      // pixels for each logical pixel on this display
} WindowSize;

typedef enum { CURSOR_ARROW, CURSOR_HAND, CURSOR_TEXT, CURSOR_MOVE, CURSOR_SIDEWAYS, CURSOR_COUNT } Cursor;

// What stops work that has made a frame late.
typedef enum {
    STOP_AT_ESCAPE,
    STOP_AT_SECOND_ESCAPE, // the first is meant for a box that is open
    STOP_AT_CHOICE, // nobody asked for the work: Esc, Enter or a click stops it, and is delivered as well
} Stopper;

typedef struct {
    const char *title;
    int size[2];     // in logical pixels, shrunk to fit the display
    bool exact;      // `size` is in real pixels, and is not shrunk
    int smallest[2]; // in logical pixels
} WindowRequest;

// For the script's thread. The window outlives Lua states, and opening it again only sets its title.
bool window_open(const WindowRequest *request, Error *error);
bool window_is_open(void);
WindowSize window_size(void);
bool window_present(const Image *picture, Error *error);
void window_set_cursor(Cursor cursor);
void window_set_stopper(Stopper wanted);
void window_set_clipboard(const char *text);
const char *window_clipboard(void); // valid until the next call

// For the main thread: handles whatever happens, returning after `seconds` at the most.
// `on_drop` is told of a dropped file before the script is.
void window_serve(double seconds, void (*on_drop)(const char *path));
void window_close(void);
