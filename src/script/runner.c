#include "script/runner.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/meter.h"
#include "base/work_clock.h"
#include "files/rehearsal.h"
#include "files/watch.h"
#include "script/carry.h"

static const Program *the_program;
static double time_limit;
static void (*set_deadline)(double seconds);
static _Atomic double work_deadline = INFINITY;
static atomic_uint states_ended;
static atomic_bool survives_limits;
static Outcome previous;

void runner_prepare(const Program *program, double timeout, void (*on_deadline)(double seconds)) {
    the_program = program;
    time_limit = timeout;
    set_deadline = on_deadline;
}

void runner_follow_stop(CancelReason reason) { previous = (Outcome){.stopped_by = reason}; }
unsigned runner_states_ended(void) { return states_ended; }
bool runner_survives_limits(void) { return survives_limits; }
const Outcome *runner_previous(void) { return &previous; }
void runner_survive_limits(bool survive) { survives_limits = survive; }

static void set_limits(double seconds, double work_seconds) {
    set_deadline(seconds);
    work_deadline = work_clock_seconds() + work_seconds;
}

void runner_renew_deadline(void) { set_limits(time_limit > 0 ? time_limit : INFINITY, INFINITY); }
void runner_limit_work(double seconds) { set_limits(INFINITY, seconds); }
void runner_lift_deadline(void) { set_limits(INFINITY, INFINITY); }

bool runner_take_overwork(void) {
    double due = work_deadline;
    return work_clock_seconds() >= due && atomic_compare_exchange_strong(&work_deadline, &due, INFINITY);
}

const char *runner_describe_limit(const Outcome *outcome) {
    static _Thread_local char text[sizeof(Place) + sizeof(Remark) + 128];
    const char *place = outcome->stopped_at.text, *colon = place[0] ? ": " : "";
    if (outcome->stopped_by == CANCEL_TIMEOUT)
        snprintf(text, sizeof text, "%s%sstopped at the time limit of %g s; --timeout changes it", place,
                 colon, time_limit);
    else if (memory_limit() > 0)
        snprintf(text, sizeof text, "%s%sstopped at the memory limit of %zu MiB; --memory changes it", place,
                 colon, memory_limit() >> 20);
    else
        snprintf(text, sizeof text, "%s%sstopped: the machine is out of memory", place, colon);
    size_t length = strlen(text);
    snprintf(text + length, sizeof text - length, "%s", outcome->remark.text);
    return text;
}

int runner_report_limit(const Outcome *outcome) {
    meter_clear();
    fprintf(stderr, "noisebox: %s\n", runner_describe_limit(outcome));
    return STATUS_LIMIT;
}

// The script will not be run, so what it read stays watched. The stop may have outranked a save's reload.
static int restart_after_stop(void) {
    if (watch_has_changed()) cancel_request(CANCEL_RELOAD);
    return STATUS_RESTART;
}

static int run_one_state(void) {
    if (!state_is_waiting()) {
        survives_limits = false;
        rehearsal_set(false);
        runner_renew_deadline();
    }
    Outcome outcome = state_run(the_program);
    if (outcome.status == STATUS_WAITING) return STATUS_WAITING;
    runner_lift_deadline();
    states_ended++;
    previous = outcome;
    switch (outcome.stopped_by) {
    case CANCEL_QUIT: return STATUS_OK;
    case CANCEL_MEMORY:
    case CANCEL_TIMEOUT: return survives_limits ? restart_after_stop() : runner_report_limit(&outcome);
    case CANCEL_ESCAPE: return restart_after_stop();
    default: watch_clear(); return outcome.status;
    }
}

int runner_run(void) {
    int status = STATUS_RESTART;
    while (status == STATUS_RESTART) status = run_one_state();
    if (status != STATUS_WAITING) carry_clear();
    return status;
}
