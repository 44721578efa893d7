#include "platform/interruption.h"

#include <pthread.h>
#include <signal.h>

static _Thread_local _Atomic(const Interruption *) opened;

static pthread_t *thread_of(Interruption *interruption) { return (pthread_t *)interruption->thread.bytes; }

static void on_signal(int number) {
    (void)number;
    const Interruption *interruption = opened;
    if (interruption) interruption->handler(interruption->context);
}

static void unblock_signal(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

void interruption_open(Interruption *interruption, void (*handler)(void *context), void *context) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGUSR1, &action, NULL);
    unblock_signal(); // whoever started the program may have left it blocked

    opened = NULL;
    mutex_lock(&interruption->lock);
    interruption->handler = handler;
    interruption->context = context;
    *thread_of(interruption) = pthread_self();
    interruption->is_open = true;
    opened = interruption;
    mutex_unlock(&interruption->lock);
}

void interruption_close(Interruption *interruption) {
    opened = NULL;
    mutex_lock(&interruption->lock);
    interruption->is_open = false;
    mutex_unlock(&interruption->lock);
}

// The signal is blocked until its handler returns, which this one never will.
void interruption_divert(Interruption *interruption, void (*leave)(void *context)) {
    unblock_signal();
    leave(interruption->context);
}

// The lock keeps the thread from ending while it is being signalled.
void interruption_send(Interruption *interruption) {
    mutex_lock(&interruption->lock);
    if (interruption->is_open) pthread_kill(*thread_of(interruption), SIGUSR1);
    mutex_unlock(&interruption->lock);
}
