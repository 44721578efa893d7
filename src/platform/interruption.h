// Breaks into a busy thread from another one, as a signal does. This is how running Lua is given a hook.
//
// The thread is held at an arbitrary instruction while the handler runs, and then carries on, even with a
// system call. The handler may run on either thread, so it must not lock, allocate or use a thread-local
// variable. On a system without threads there is nobody to send, and the handler never runs.
#pragma once

#include "platform/thread.h"

// Ready when zeroed, and closed at first. It must outlive its thread. The members are the platform's own.
typedef struct {
    Mutex lock;
    void (*handler)(void *context);
    void *context;
    bool is_open;
    NativeRoom thread;
} Interruption;

// The thread that is to be interrupted calls both, and closes before it ends. It has one open at a time.
void interruption_open(Interruption *interruption, void (*handler)(void *context), void *context);
// Once this returns, the handler does not run again.
void interruption_close(Interruption *interruption);

// For the handler, as its last act. The thread calls `leave`, with the handler's context, instead of carrying
// on. `leave` must jump out, and not return.
void interruption_divert(Interruption *interruption, void (*leave)(void *context));

// From any thread. The handler runs soon, perhaps once for several sendings. Does nothing while closed.
void interruption_send(Interruption *interruption);
