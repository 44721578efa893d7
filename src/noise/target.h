// Writes a vector of samples to a block's target, and reads it back. Private to src/noise.
#pragma once

#include "base/simd.h"
#include "noise/block.h"

static inline int least(int a, int b) { return a < b ? a : b; }

// `left` is the number of columns from i to the block's edge.
SIMD_INLINE void target_store(Target target, int i, int j, int left, Floats values) {
    size_t at = j * target.stride + i;
    if (target.doubles)
        floats_store_as_doubles(target.doubles + at, values);
    else if (left >= SIMD_LANES)
        floats_store(target.floats + at, values);
    else if (left > 0)
        floats_store_first(target.floats + at, values, left);
}

// Seldom needed, so it is kept out of line.
static __attribute__((noinline, unused)) Floats target_load(Target target, int i, int j, int left) {
    float values[SIMD_LANES] = {0};
    size_t at = j * target.stride + i;
    for (int lane = 0; lane < SIMD_LANES; lane++)
        values[lane] = target.doubles ? (float)target.doubles[at + lane]
                       : lane < left  ? target.floats[at + lane]
                                      : 0;
    return floats_load(values);
}
