#include "base/simd.h"
#include "image/ramp.h"

void SIMD_NAME(ramp_row)(const float *values, int count, float low, float gain, const Color *table,
                         Color *pixels) {
    for (int done = 0; done < count; done += SIMD_LANES) {
        Floats value = floats_load(values + done);
        Ints level = ints_from_floats(floats_clamp((value - low) * gain, 0, RAMP_LEVELS - 1));
        Ints colors = ints_gather(table, ints_select(floats_abs(value) >= 0, level, ints_splat(RAMP_LEVELS)));
        if (done + SIMD_LANES <= count)
            ints_store(pixels + done, colors);
        else
            memcpy(pixels + done, &colors, (count - done) * sizeof(Color));
    }
}
