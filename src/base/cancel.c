#include "base/cancel.h"

#include <stdatomic.h>
#include <stddef.h>

#include "base/role.h"
#include "base/work_clock.h"

static atomic_int flag;
static _Atomic(const char *) current_task;
static _Atomic double current_fraction;
static void (*progress_listener)(Progress progress);
static struct {
    atomic_bool is_open;
    _Atomic double deadline;
    atomic_int reason;
} scope;

static CancelScope exchange_scope(CancelScope next) {
    CancelScope before = {scope.is_open, scope.deadline, (CancelReason)scope.reason};
    scope.deadline = next.deadline;
    scope.reason = next.reason;
    scope.is_open = next.is_open;
    return before;
}

CancelScope cancel_open_scope(double deadline) { return exchange_scope((CancelScope){true, deadline}); }
CancelReason cancel_close_scope(CancelScope outer) { return exchange_scope(outer).reason; }
bool cancel_is_in_scope(void) { return scope.is_open && !thread_is_interface(); }

static CancelReason scope_reason(void) {
    if (scope.reason == CANCEL_NONE && work_clock_seconds() > scope.deadline) scope.reason = CANCEL_TIMEOUT;
    return (CancelReason)scope.reason;
}

void cancel_request(CancelReason reason) {
    if (reason == CANCEL_MEMORY && cancel_is_in_scope()) {
        if (scope.reason == CANCEL_NONE) scope.reason = reason;
        return;
    }
    int seen = flag;
    while (seen < (int)reason && !atomic_compare_exchange_weak(&flag, &seen, (int)reason)) continue;
}

CancelReason cancel_requested(void) {
    return (CancelReason)atomic_load_explicit(&flag, memory_order_relaxed);
}

bool cancel_is_pending(void) {
    return cancel_requested() != CANCEL_NONE || (scope.is_open && work_clock_seconds() > scope.deadline);
}

CancelReason cancel_reason(void) {
    if (thread_is_interface()) return CANCEL_NONE;
    CancelReason reason = cancel_requested();
    return reason == CANCEL_NONE && scope.is_open ? scope_reason() : reason;
}

CancelReason cancel_clear(void) {
    int seen = flag;
    while (seen != CANCEL_QUIT && !atomic_compare_exchange_weak(&flag, &seen, CANCEL_NONE)) continue;
    progress_report(NULL, 0);
    return (CancelReason)seen;
}

bool cancel_poll(Error *error) {
    if (cancel_reason() == CANCEL_NONE) return true;
    error_set(error, "stopped");
    error->kind = ERROR_CANCELLED;
    return false;
}

void progress_report(const char *task, double fraction) {
    if (thread_is_interface()) return;
    atomic_store_explicit(&current_fraction, fraction, memory_order_relaxed);
    atomic_store_explicit(&current_task, task, memory_order_relaxed);
    if (progress_listener) progress_listener((Progress){task, fraction});
}

void progress_set_listener(void (*listener)(Progress progress)) { progress_listener = listener; }

Progress progress_current(void) { return (Progress){current_task, current_fraction}; }

bool progress_step(const char *task, size_t done, size_t total) {
    progress_report(task, (double)done / (double)total);
    return cancel_reason() == CANCEL_NONE;
}

bool progress_end(Error *error) {
    progress_report(NULL, 0);
    return cancel_poll(error);
}
