#include "script/supervisor.h"

#include <errno.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "platform/clock.h"
#include "platform/thread.h"
#include "script/relaunch.h"
#include "script/runner.h"
#include "script/sandbox/interrupt.h"

// How long a script may ignore the flag before the program gives up on it.
static const double GRACE_SECONDS = 1.5;
// Lua allows 200 nested C calls, and a binding may hold several paths.
enum { STACK_BYTES = 64 << 20 };

static Thread *thread;
static void (*finish)(void);
static _Atomic double deadline = INFINITY;
static atomic_int exit_status = STATUS_RESTART;

static void set_deadline(double seconds) { deadline = clock_seconds() + seconds; }

static void run_states(void *unused) {
    (void)unused;
    exit_status = runner_run();
    finish();
}

bool supervisor_start(const Program *program, double timeout, void (*on_finish)(void), Error *error) {
    finish = on_finish;
    runner_prepare(program, timeout, set_deadline);
    if (relaunch_resume()) runner_follow_stop(CANCEL_TIMEOUT);
    thread = thread_start(run_states, NULL, STACK_BYTES);
    return thread || error_set(error, "cannot start the script's thread: %s", strerror(errno));
}

// How long the present state has ignored a reason that ends the run.
static double seconds_ignored(CancelReason reason, double now) {
    static double since = INFINITY;
    static unsigned state;
    if (reason < CANCEL_TIMEOUT || state != runner_states_ended()) since = INFINITY;
    state = runner_states_ended();
    if (reason >= CANCEL_TIMEOUT) since = fmin(since, now);
    return now - since;
}

bool supervisor_turn(int *status, bool *stuck) {
    *stuck = false;
    *status = exit_status;
    if (*status != STATUS_RESTART) {
        thread_join(thread);
        return true;
    }
    double now = clock_seconds(), due = deadline;
    // Taking the deadline away makes it fire once, and so never into the next state.
    if ((now >= due && atomic_compare_exchange_strong(&deadline, &due, INFINITY)) || runner_take_overwork())
        cancel_request(CANCEL_TIMEOUT);
    CancelReason reason = cancel_requested();
    if (cancel_is_pending()) interrupt_signal();
    *stuck = seconds_ignored(reason, now) > GRACE_SECONDS;
    return *stuck;
}

int supervisor_give_up(char **argv) {
    if (cancel_requested() == CANCEL_QUIT) return STATUS_OK;
    if (argv && runner_survives_limits()) relaunch(argv);
    return runner_report_limit(&(Outcome){.stopped_by = CANCEL_TIMEOUT});
}
