// An instance has one thread, so there is nothing to lock, wait for or interrupt.
#include "platform/thread.h"

#include <errno.h>

#include "platform/interruption.h"

Thread *thread_start(void (*run)(void *context), void *context, size_t stack_bytes) {
    errno = ENOSYS;
    return NULL;
}

void thread_join(Thread *thread) {}
int thread_core_count(void) { return 1; }
void thread_yield(void) {}
void thread_pause(void) {}

void mutex_lock(Mutex *mutex) {}
void mutex_unlock(Mutex *mutex) {}
void condition_wait(Condition *condition, Mutex *mutex) {}
bool condition_wait_until(Condition *condition, Mutex *mutex, double deadline) { return false; }
void condition_wake_one(Condition *condition) {}
void condition_wake_all(Condition *condition) {}

void interruption_open(Interruption *interruption, void (*handler)(void *context), void *context) {}
void interruption_close(Interruption *interruption) {}
void interruption_divert(Interruption *interruption, void (*leave)(void *context)) {}
void interruption_send(Interruption *interruption) {}
