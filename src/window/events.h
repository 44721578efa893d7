// The window's input, queued by the main thread for the script's thread.
#pragma once

#include <limits.h>
#include <stdbool.h>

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
} EventKind;

typedef struct {
    double x, y;   // the pointer, in the picture's pixels
    double dx, dy; // notches of the wheel; up and right are positive
    EventKind kind;
    int button; // 1 left, 2 middle, 3 right
    int clicks; // 2 in a double click
    bool shift, ctrl, alt, repeated;
    char text[PATH_MAX]; // a key's name in lower case, typed text, or a dropped file
} Event;

// Successive moves merge, and when the queue is full the oldest event goes.
void events_push(const Event *event);
bool events_pop(Event *event);
// Whether a click, Enter or Esc is waiting.
bool events_hold_choice(void);
// Returns when there is an event, the cancel flag is up (see events_wake), or the time has passed.
void events_wait(double seconds);
void events_wake(void);

// For how long the script's thread has stayed away from the queue.
double events_seconds_busy(void);
