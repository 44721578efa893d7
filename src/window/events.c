#include "window/events.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/cancel.h"
#include "base/clock.h"
#include "window/waiting.h"

enum { CAPACITY = 256 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static Event queue[CAPACITY];
static int first, count;
static _Atomic double busy_since = INFINITY;

static void drop_oldest(void) {
    count--;
    first = count ? (first + 1) % CAPACITY : 0;
}

void events_push(const Event *event) {
    pthread_mutex_lock(&lock);
    bool merges = event->kind == EVENT_MOVE || event->kind == EVENT_RESIZE;
    if (merges && count > 0 && queue[(first + count - 1) % CAPACITY].kind == event->kind) count--;
    if (count == CAPACITY) drop_oldest();
    queue[(first + count++) % CAPACITY] = *event;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);
}

bool events_pop(Event *event) {
    pthread_mutex_lock(&lock);
    bool any = count > 0;
    if (any) {
        *event = queue[first];
        drop_oldest();
    }
    pthread_mutex_unlock(&lock);
    return any;
}

bool events_hold_choice(void) {
    bool found = false;
    pthread_mutex_lock(&lock);
    for (int i = 0; i < count && !found; i++) {
        const Event *event = &queue[(first + i) % CAPACITY];
        found =
            event->kind == EVENT_PRESS ||
            (event->kind == EVENT_KEY && (!strcmp(event->text, "return") || !strcmp(event->text, "escape")));
    }
    pthread_mutex_unlock(&lock);
    return found;
}

void events_wait(double seconds) {
    struct timespec until = waiting_deadline(seconds);
    busy_since = INFINITY;
    pthread_mutex_lock(&lock);
    while (count == 0 && cancel_reason() == CANCEL_NONE &&
           pthread_cond_timedwait(&changed, &lock, &until) == 0)
        continue;
    pthread_mutex_unlock(&lock);
    busy_since = clock_seconds();
}

void events_wake(void) {
    pthread_mutex_lock(&lock);
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);
}

double events_seconds_busy(void) { return fmax(0, clock_seconds() - busy_since); }
