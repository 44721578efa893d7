// The script is in a worker, which page/script_runner.js starts, times and stops. Both instances run main,
// and then the page's takes turns while the worker's answers messages.
#include "script/supervisor.h"

#include <math.h>
#include <stdio.h>

#include "base/role.h"
#include "platform/clock.h"
#include "platform/web/imports.h"
#include "script/runner.h"

static const double REPORT_SECONDS = 0.04;

// Most work is over before anyone would see its progress, and is never reported.
static void pass_on_progress(Progress progress) {
    static double due = INFINITY;
    static bool is_shown;
    if (!progress.task) {
        if (is_shown) js_report_progress(NULL, 0);
        is_shown = false, due = INFINITY;
        return;
    }
    double now = clock_seconds();
    if (now >= due) {
        js_report_progress(progress.task, progress.fraction);
        is_shown = true;
    }
    if (now >= due || due == INFINITY) due = now + REPORT_SECONDS;
}

bool supervisor_start(const Program *program, double timeout, void (*on_finish)(void), Error *error) {
    if (js_is_workbench()) return true;
    thread_role = ROLE_SCRIPT;
    runner_prepare(program, timeout, js_set_deadline);
    progress_set_listener(pass_on_progress);
    return true;
}

bool supervisor_turn(int *status, bool *stuck) {
    CancelReason reason = cancel_requested();
    *status = STATUS_OK, *stuck = false;
    if (reason == CANCEL_NONE || reason == CANCEL_QUIT) return reason == CANCEL_QUIT;
    js_stop_script((int)cancel_clear());
    return false;
}

int supervisor_give_up(char **argv) { return STATUS_LIMIT; }

// For the page. A task's name is a literal, which has the same address in every instance.
EXPORTED void web_show_progress(const char *task, double fraction) {
    thread_role = ROLE_SCRIPT;
    progress_report(task, fraction);
    thread_role = ROLE_INTERFACE;
}

// For the worker: answers the waiting messages, in a fresh state if `stop` is a CancelReason other than none.
// Gives the exit status, or STATUS_WAITING.
EXPORTED int web_serve(int stop) {
    if (state_is_waiting())
        cancel_request((CancelReason)stop);
    else
        runner_follow_stop((CancelReason)stop);
    int status = runner_run();
    fflush(stdout);
    return status;
}
