// Windows has no signals, so the sender suspends the thread and runs the handler itself.
#include "platform/interruption.h"

#include <stdint.h>

#include "platform/windows/system.h"

typedef struct {
    HANDLE thread;
    void (*leave)(void *context);
} Held;

static Held *held_by(Interruption *interruption) { return (Held *)interruption->thread.bytes; }

void interruption_open(Interruption *interruption, void (*handler)(void *context), void *context) {
    interruption_close(interruption);
    mutex_lock(&interruption->lock);
    interruption->handler = handler;
    interruption->context = context;
    held_by(interruption)->thread = OpenThread(
        THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT | THREAD_SET_CONTEXT, FALSE, GetCurrentThreadId());
    interruption->is_open = true;
    mutex_unlock(&interruption->lock);
}

void interruption_close(Interruption *interruption) {
    mutex_lock(&interruption->lock);
    if (interruption->is_open) CloseHandle(held_by(interruption)->thread);
    interruption->is_open = false;
    mutex_unlock(&interruption->lock);
}

void interruption_divert(Interruption *interruption, void (*leave)(void *context)) {
    held_by(interruption)->leave = leave;
}

// Makes the thread resume as if it had just called `leave`, on a stack aligned as a call leaves it. Nothing
// returns to the old frames or walks them, since Lua's errors are plain jumps.
static void make_call(const Held *held, CONTEXT *registers, void *context) {
    enum { ROOM_FOR_ARGUMENTS = 32, RETURN_ADDRESS = 8 };
    registers->Rsp = (registers->Rsp & ~(DWORD64)15) - ROOM_FOR_ARGUMENTS - RETURN_ADDRESS;
    registers->Rip = (uintptr_t)held->leave;
    registers->Rcx = (uintptr_t)context;
    SetThreadContext(held->thread, registers);
}

void interruption_send(Interruption *interruption) {
    Held *held = held_by(interruption);
    mutex_lock(&interruption->lock);
    if (interruption->is_open && SuspendThread(held->thread) != (DWORD)-1) {
        // Suspending only asks. Reading the registers waits until the thread has stopped.
        CONTEXT registers = {.ContextFlags = CONTEXT_FULL};
        held->leave = NULL;
        if (GetThreadContext(held->thread, &registers)) interruption->handler(interruption->context);
        if (held->leave) make_call(held, &registers, interruption->context);
        ResumeThread(held->thread);
    }
    mutex_unlock(&interruption->lock);
}
