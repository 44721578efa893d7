#include "base/cpu.h"

#include <stddef.h>

const char *const CPU_LEVEL_NAMES[] = {"baseline", "avx2", "avx512", NULL};

static CpuLevel chosen = CPU_LEVEL_COUNT;

CpuLevel cpu_best_level(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        return CPU_AVX512;
    if (__builtin_cpu_supports("avx2")) return CPU_AVX2;
#endif
    return CPU_BASELINE;
}

CpuLevel cpu_level(void) { return chosen == CPU_LEVEL_COUNT ? cpu_best_level() : chosen; }

bool cpu_choose_level(CpuLevel level, Error *error) {
    if (level > cpu_best_level())
        return error_set(error, "this processor has no %s; its best is %s", CPU_LEVEL_NAMES[level],
                         CPU_LEVEL_NAMES[cpu_best_level()]);
    chosen = level;
    return true;
}
