// Runs one Lua state after another, on the script's thread, and decides what a limit does to the run.
#pragma once

#include <stdbool.h>

#include "script/state.h"

// These are for the supervisor.

// `timeout` is in seconds, and 0 lifts it. `on_deadline` hears how long the script has from now, or INFINITY.
void runner_prepare(const Program *program, double timeout, void (*on_deadline)(double seconds));
// Makes the first state follow one that was stopped in another process.
void runner_follow_stop(CancelReason reason);
// Gives the exit status, or STATUS_WAITING if it must be called again when there is a message.
int runner_run(void);
unsigned runner_states_ended(void);
bool runner_survives_limits(void);
// Says on standard error which limit ended the run, and gives the exit status.
int runner_report_limit(const Outcome *outcome);

// The rest are for the script.

// How the previous state ended.
const Outcome *runner_previous(void);
// "file:line: the time limit ..." for a state that a limit stopped.
const char *runner_describe_limit(const Outcome *outcome);

// Starts the time limit afresh. Each state begins with this.
void runner_renew_deadline(void);
// Puts a limit on processor time in its place, for this once.
void runner_limit_work(double seconds);
void runner_lift_deadline(void);
// For the supervisor: true once, when that processor time has been used.
bool runner_take_overwork(void);

// Whether a limit restarts the program, rather than ending it with status 3. Each state begins with false.
void runner_survive_limits(bool survive);
