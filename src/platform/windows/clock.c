#include "platform/clock.h"

#include "platform/windows/system.h"

double clock_seconds(void) {
    LARGE_INTEGER ticks, a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&a_second);
    return (double)ticks.QuadPart / (double)a_second.QuadPart;
}

static double seconds_of(FILETIME time) {
    return 1e-7 * (double)((ULONGLONG)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

double clock_processor_seconds(void) {
    FILETIME created, ended, in_kernel, in_program;
    GetProcessTimes(GetCurrentProcess(), &created, &ended, &in_kernel, &in_program);
    return seconds_of(in_kernel) + seconds_of(in_program);
}
