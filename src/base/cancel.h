// The one flag that stops the script's work, and the progress shown while it lasts. Safe on any thread.
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef enum {
    CANCEL_NONE,
    CANCEL_RELOAD, // a watched file changed, or the workbench wants a fresh state
    CANCEL_ESCAPE,
    CANCEL_MEMORY,
    CANCEL_TIMEOUT,
    CANCEL_QUIT,
} CancelReason;

// A reason replaces only those listed before it.
void cancel_request(CancelReason reason);
// Why this thread's work must stop. The interface thread's never must.
CancelReason cancel_reason(void);
// The flag itself, for the interface thread to supervise the script by.
CancelReason cancel_requested(void);
// Lowers the flag, unless it is CANCEL_QUIT, and returns what it was.
CancelReason cancel_clear(void);

// A scope is a part of the script's work that can be stopped alone: by a deadline of its own, or by running
// out of memory. Inside one, cancel_reason gives that too. It needs no other thread, since polling reads the
// clock.
typedef struct {
    bool is_open;
    double deadline; // by work_clock_seconds
    CancelReason reason;
} CancelScope;

// For the script's thread. The first gives the enclosing scope, which the second takes back, giving the
// reason for which the inner one was stopped.
CancelScope cancel_open_scope(double deadline);
CancelReason cancel_close_scope(CancelScope outer);
bool cancel_is_in_scope(void);

// Whether the script's thread would stop if it polled now. It uses no thread-local variable.
bool cancel_is_pending(void);

// Every long loop calls this. It returns false with an ERROR_CANCELLED once the flag is up.
bool cancel_poll(Error *error);

typedef struct {
    const char *task; // NULL when nothing has been reported
    double fraction;
} Progress;

// `task` is a string literal such as "Eroding", or NULL when the work is over.
void progress_report(const char *task, double fraction);
Progress progress_current(void);
// For a supervisor that shares no memory with the script, and so must be told of each report.
void progress_set_listener(void (*listener)(Progress progress));

// For a serial loop: the first is its condition, false once the flag is up, and the second follows it and
// fails if it was cut short.
bool progress_step(const char *task, size_t done, size_t total);
bool progress_end(Error *error);
