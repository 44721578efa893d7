#include "base/meter.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "base/cancel.h"
#include "base/clock.h"

static const double PATIENCE_SECONDS = 0.4;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char count[96];
static bool shown;

void meter_set_count(const char *text) {
    pthread_mutex_lock(&lock);
    snprintf(count, sizeof count, "%s", text);
    pthread_mutex_unlock(&lock);
}

void meter_clear(void) {
    pthread_mutex_lock(&lock);
    if (shown) fputs("\r\033[K", stderr);
    shown = false;
    pthread_mutex_unlock(&lock);
}

void meter_update(void) {
    static double busy_since = INFINITY;
    Progress progress = progress_current();
    pthread_mutex_lock(&lock);
    bool busy = progress.task || count[0];
    busy_since = busy ? fmin(busy_since, clock_seconds()) : INFINITY;
    if (clock_seconds() - busy_since > PATIENCE_SECONDS && isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%s%s", count, count[0] && progress.task ? ": " : "");
        if (progress.task) fprintf(stderr, "%s %.0f%%", progress.task, 100 * progress.fraction);
        fputs("\033[K", stderr);
        shown = true;
    }
    pthread_mutex_unlock(&lock);
    if (!busy) meter_clear();
}
