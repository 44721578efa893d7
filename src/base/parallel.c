#include "base/parallel.h"

#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/cancel.h"

static int chosen_workers;

// In GCC's OpenMP a waiting thread spins 300,000 times, and so takes the core from the one that it waits for.
// Beside other busy programs that doubles a frame's time. A short spin still bridges one loop to the next.
__attribute__((constructor(101))) static void shorten_spinning(void) {
    if (!getenv("OMP_WAIT_POLICY")) setenv("GOMP_SPINCOUNT", "4000", false);
}

void parallel_set_workers(int count) { chosen_workers = count; }

int parallel_workers(void) {
    static atomic_int cores; // asking costs a system call
    if (chosen_workers > 0) return chosen_workers;
    if (cores == 0) cores = omp_get_num_procs();
    return cores < PARALLEL_MAX_WORKERS ? cores : PARALLEL_MAX_WORKERS;
}

typedef struct {
    const char *task;
    int count;
    ParallelBody *body;
    void *context;
    atomic_int next;
} Loop;

static void take_items(Loop *loop, int worker) {
    while (cancel_reason() == CANCEL_NONE) {
        int item = atomic_fetch_add_explicit(&loop->next, 1, memory_order_relaxed);
        if (item >= loop->count) return;
        if (worker == 0 && loop->task) progress_report(loop->task, (double)item / loop->count);
        loop->body(loop->context, item, worker);
    }
}

bool parallel_for(const char *task, int count, ParallelBody *body, void *context, Error *error) {
    Loop loop = {task, count, body, context, 0};
    if (count > 1 && parallel_workers() > 1) {
#pragma omp parallel num_threads(parallel_workers())
        take_items(&loop, omp_get_thread_num());
    } else {
        take_items(&loop, 0);
    }
    if (task) progress_report(NULL, 0);
    return cancel_poll(error);
}
