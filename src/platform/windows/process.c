#include "platform/process.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "platform/stream.h"
#include "platform/windows/system.h"

#include <tlhelp32.h>

static const wchar_t HANDOVER_VARIABLE[] = L"NOISEBOX_RELAUNCH"; // holds a handle

static atomic_bool is_asked_to_end;

uint64_t process_id(void) { return GetCurrentProcessId(); }

// Runs on a thread of its own. For a closed console, Windows ends the program as soon as this returns.
static BOOL WINAPI note_ending(DWORD kind) {
    is_asked_to_end = true;
    if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

void process_catch_endings(void) { SetConsoleCtrlHandler(note_ending, TRUE); }
bool process_is_asked_to_end(void) { return is_asked_to_end; }
void process_end_as_asked(void) { ExitProcess(CONTROL_C_EXIT); }

static void suspend_other_threads(void) {
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 entry = {.dwSize = sizeof entry};
    for (bool more = Thread32First(all, &entry); more; more = Thread32Next(all, &entry))
        if (entry.th32OwnerProcessID == GetCurrentProcessId() && entry.th32ThreadID != GetCurrentThreadId())
            SuspendThread(OpenThread(THREAD_SUSPEND_RESUME, FALSE, entry.th32ThreadID));
}

// Windows cannot replace a running program, so this one stays only to pass on the new one's status. The job
// takes the new one with it, should this one be killed.
void process_relaunch(char **argv, FILE *handover) {
    (void)argv; // Windows still has them, as the one line that they were typed in
    WidePath program;
    wchar_t number[24];
    HANDLE kept = stream_handle(handover), job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = stream_handle(stdin),
                          .hStdOutput = stream_handle(stdout),
                          .hStdError = stream_handle(stderr)};
    PROCESS_INFORMATION child;
    swprintf(number, sizeof number / sizeof *number, L"%lu", HandleToULong(kept));
    if (fflush(handover) != 0 || !SetHandleInformation(kept, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
        !SetEnvironmentVariableW(HANDOVER_VARIABLE, number) ||
        !GetModuleFileNameW(NULL, program.text, PATH_SIZE) ||
        !CreateProcessW(program.text, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &child))
        return;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, child.hProcess);
    suspend_other_threads();
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    ExitProcess(status);
}

FILE *process_take_handover(void) {
    wchar_t number[24];
    DWORD length = GetEnvironmentVariableW(HANDOVER_VARIABLE, number, sizeof number / sizeof *number);
    if (length == 0 || length >= sizeof number / sizeof *number) return NULL;
    SetEnvironmentVariableW(HANDOVER_VARIABLE, NULL);
    FILE *handover = stream_from_handle(ULongToHandle(wcstoul(number, NULL, 10)), "rb");
    if (!handover || stream_seek(handover, 0, SEEK_SET)) return handover;
    fclose(handover);
    return NULL;
}
