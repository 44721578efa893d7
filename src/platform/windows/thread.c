#include "platform/thread.h"

#include <math.h>
#include <process.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "platform/windows/system.h"

struct Thread {
    HANDLE native;
    void (*run)(void *context);
    void *context;
};

static unsigned __stdcall enter(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

Thread *thread_start(void (*run)(void *context), void *context, size_t stack_bytes) {
    enum { GUARD_BYTES = 64 << 10 }; // Windows takes its guard pages out of the stack
    Thread *thread = malloc(sizeof *thread);
    if (!thread) return NULL;
    *thread = (Thread){.run = run, .context = context};
    uintptr_t native = _beginthreadex(NULL, (unsigned)stack_bytes + GUARD_BYTES, enter, thread,
                                      STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    thread->native = (HANDLE)native; // NOLINT(performance-no-int-to-ptr)
    if (native) return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
    free(thread);
}

int thread_core_count(void) {
    DWORD_PTR allowed, all;
    bool is_known = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed;
    return is_known ? __builtin_popcountll(allowed) : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

void thread_yield(void) { SwitchToThread(); }
void thread_pause(void) { YieldProcessor(); }

// Windows' own are ready when zeroed.
static SRWLOCK *native_mutex(Mutex *mutex) { return (SRWLOCK *)mutex->room.bytes; }
static CONDITION_VARIABLE *native_condition(Condition *condition) {
    return (CONDITION_VARIABLE *)condition->room.bytes;
}

void mutex_lock(Mutex *mutex) { AcquireSRWLockExclusive(native_mutex(mutex)); }
void mutex_unlock(Mutex *mutex) { ReleaseSRWLockExclusive(native_mutex(mutex)); }

void condition_wait(Condition *condition, Mutex *mutex) {
    SleepConditionVariableSRW(native_condition(condition), native_mutex(mutex), INFINITE, 0);
}

bool condition_wait_until(Condition *condition, Mutex *mutex, double deadline) {
    double milliseconds = fmin(ceil((deadline - clock_seconds()) * 1000), 1e9);
    if (milliseconds > 0)
        SleepConditionVariableSRW(native_condition(condition), native_mutex(mutex), (DWORD)milliseconds, 0);
    return clock_seconds() < deadline;
}

void condition_wake_one(Condition *condition) { WakeConditionVariable(native_condition(condition)); }
void condition_wake_all(Condition *condition) { WakeAllConditionVariable(native_condition(condition)); }
