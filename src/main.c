// Reads the command line, starts the script's thread, and runs the workbench and the limits until it ends.
#include <math.h>
#include <stdlib.h>

#include "base/cpu.h"
#include "base/memory.h"
#include "base/meter.h"
#include "base/parallel.h"
#include "bind/host/app.h"
#include "bind/host/host.h"
#include "cli/help.h"
#include "files/grants.h"
#include "files/read.h"
#include "files/watch.h"
#include "files/write.h"
#include "platform/clock.h"
#include "platform/loop.h"
#include "platform/places.h"
#include "platform/process.h"
#include "script/console.h"
#include "script/sandbox/paths.h"
#include "script/supervisor.h"
#include "window/mailbox.h"
#include "window/main_thread.h"
#include "window/window.h"

enum { DEFAULT_MEMORY_MIB = 4096, DEFAULT_TIMEOUT_SECONDS = 300 };
static const double TICK_SECONDS = 0.08;

// An installed program finds its files from its own place, so the prefix can be moved.
static void find_home(void) {
    char home[PATH_SIZE], installed[PATH_SIZE], program_folder[PATH_SIZE];
    Error error;
    bool is_installed = places_program(program_folder) &&
                        path_join(program_folder, NOISEBOX_DATA_FROM_PROGRAM, installed, &error) &&
                        path_kind(installed) == PATH_FOLDER;
    if (path_resolve(is_installed ? installed : NOISEBOX_SOURCE_FOLDER, home, &error)) files_set_home(home);
}

static double number_or(const CommandLine *line, const char *option, double otherwise) {
    const Argument *argument = cli_find(line, option);
    return argument ? argument->numbers[0] : otherwise;
}

static double time_limit(const CommandLine *line) {
    if (line->command == COMMAND_REPL) return 0;
    if (line->command == COMMAND_MARK) return DEFAULT_TIMEOUT_SECONDS; // its --timeout is for each answer
    return number_or(line, "timeout", DEFAULT_TIMEOUT_SECONDS);
}

static bool configure(const CommandLine *line, Error *error) {
    static UserFolders folders;
    find_home();
    if (!access_grant(line, &folders, error)) return false;
    paths_set_out(folders.out);
    bind_host_configure(line, &folders);
    if (line->command == COMMAND_CHECK) console_set_print_stream(stderr);
    parallel_set_workers((int)number_or(line, "threads", 0));
    // In a 32-bit size_t, 4096 MiB would come to 0, which lifts the limit.
    double mebibytes = fmin(number_or(line, "memory", DEFAULT_MEMORY_MIB), (double)(SIZE_MAX >> 21));
    memory_set_limit((size_t)mebibytes << 20);
    return cpu_choose_level((CpuLevel)number_or(line, "simd", cpu_best_level()), error);
}

// Answers what needs no Lua.
static bool answer_at_once(const CommandLine *line) {
    const char *topic = line->command == COMMAND_HELP ? cli_first_operand(line) : NULL;
    bool wants_help = cli_find(line, "help");
    if (cli_find(line, "version"))
        puts("noisebox " NOISEBOX_VERSION);
    else if (topic && cli_command_named(topic) >= 0)
        help_command(stdout, (CommandId)cli_command_named(topic));
    else if (wants_help && line->command_is_named)
        help_command(stdout, line->command);
    else if (wants_help || (line->command == COMMAND_HELP && !topic))
        help_overview(stdout);
    else
        return false;
    return true;
}

static void grant_dropped(const char *path) {
    Error error;
    bool is_script = path_has_extension(path, ".lua") || path_kind(path) == PATH_FOLDER;
    if (!(is_script ? access_grant_target(path, &error) : grants_add_document(path, &error)))
        fprintf(stderr, "noisebox: %s\n", error.message);
}

static void reload_if_changed(void) {
    static double next_look;
    if (!window_is_open() || clock_seconds() < next_look) return;
    next_look = clock_seconds() + TICK_SECONDS * 0.9;
    if (watch_poll()) cancel_request(CANCEL_RELOAD);
}

static struct {
    char **argv;
    int status;
    bool is_stuck, workbench_failed;
} run;

static bool turn(double *seconds) {
    *seconds = TICK_SECONDS;
    main_thread_run();
    if (!window_is_open()) {
        meter_update();
    } else if (!run.workbench_failed && !app_turn_workbench(grant_dropped, seconds)) {
        run.workbench_failed = true;
        cancel_request(CANCEL_QUIT);
    }
    reload_if_changed();
    if (cancel_requested() != CANCEL_NONE) mailbox_wake();
    if (process_is_asked_to_end()) {
        meter_clear();
        files_abandon_all();
        process_end_as_asked();
    }
    return !supervisor_turn(&run.status, &run.is_stuck);
}

static int finish(void) {
    meter_clear();
    if (run.is_stuck) {
        files_abandon_all();
        _Exit(supervisor_give_up(window_is_open() ? NULL : run.argv));
    }
    app_close_workbench();
    mailbox_clear();
    window_close();
    return run.workbench_failed ? STATUS_FAILED : run.status;
}

static int complain(const Error *error, int status) {
    fprintf(stderr, "noisebox: %s\n", error->message);
    return status;
}

static int carry_out(const CommandLine *line, char **argv) {
    static const Loop loop = {turn, window_sleep, finish};
    Error error;
    if (answer_at_once(line)) return STATUS_OK;
    if (!configure(line, &error)) return complain(&error, STATUS_USAGE);
    process_catch_endings();
    thread_role = ROLE_INTERFACE;
    run.argv = argv;
    if (!supervisor_start(&APP_COMMAND, time_limit(line), main_thread_wake, &error))
        return complain(&error, STATUS_FAILED);
    return loop_run(&loop);
}

int main(int argc, char **argv) {
    CommandLine line;
    Error error;
    int status =
        cli_parse(argc, argv, &line, &error) ? carry_out(&line, argv) : complain(&error, STATUS_USAGE);
    cli_free(&line);
    return status;
}
