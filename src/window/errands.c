#include "window/errands.h"

#include <SDL.h>
#include <pthread.h>

#include "window/waiting.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static void (*pending)(void *context);
static void *pending_context;
static bool woken, sdl_running;

void errands_wake(void) {
    pthread_mutex_lock(&lock);
    woken = true;
    if (sdl_running) SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

void errands_send(void (*errand)(void *context), void *context) {
    pthread_mutex_lock(&lock);
    pending = errand;
    pending_context = context;
    pthread_mutex_unlock(&lock);
    errands_wake();
    pthread_mutex_lock(&lock);
    while (pending) pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}

void errands_run(void) {
    pthread_mutex_lock(&lock);
    void (*errand)(void *context) = pending;
    pthread_mutex_unlock(&lock);
    if (!errand) return;
    errand(pending_context);
    pthread_mutex_lock(&lock);
    pending = NULL;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

void errands_wait(double seconds) {
    struct timespec until = waiting_deadline(seconds);
    pthread_mutex_lock(&lock);
    if (!woken) pthread_cond_timedwait(&changed, &lock, &until);
    woken = false;
    pthread_mutex_unlock(&lock);
}

void errands_set_sdl_running(bool running) {
    pthread_mutex_lock(&lock);
    sdl_running = running;
    pthread_mutex_unlock(&lock);
}
