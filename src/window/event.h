// One piece of the window's input.
#pragma once

#include <stdbool.h>

#include "platform/path_syntax.h"

typedef enum {
    EVENT_MOVE,
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_WHEEL,
    EVENT_LEAVE,
    EVENT_KEY,
    EVENT_KEY_UP,
    EVENT_TEXT,
    EVENT_RESIZE,
    EVENT_DROP,
    EVENT_BLUR,
    EVENT_COMPOSE, // an input method's unfinished text, which is empty once it is done
    EVENT_QUIT,
} EventKind;

typedef struct {
    double x, y;   // the pointer, in the picture's pixels
    double dx, dy; // notches of the wheel; up and right are positive
    EventKind kind;
    int button; // 1 left, 2 middle, 3 right
    int clicks; // 2 in a double click
    int caret;  // how many characters of unfinished text lie before its caret
    bool shift, ctrl, alt, repeated;
    bool command;         // a Mac's Cmd key, which also counts as `ctrl`
    char text[PATH_SIZE]; // a key's name in lower case, typed text, or a dropped file
} Event;
