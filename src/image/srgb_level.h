// From linear light to a level of 8-bit sRGB, a vector at a time, for *_kernel.c files.
#pragma once

#include "base/simd.h"

// From 0 to 255, not yet rounded. The polynomial is a minimax fit to the curve of IEC 61966-2-1, good to
// about a hundredth of a level.
SIMD_INLINE Floats srgb_encode_level(Floats linear) {
    linear = floats_clamp(linear, 0, 1);
    Floats square = floats_sqrt(linear), x = floats_sqrt(square);
    Floats curve =
        (-16.4753493f + 50.011199f * x) + square * ((286.290192f - 85.5570056f * x) + 20.7396427f * square);
    return floats_select(linear > 0.0031308f, curve, linear * (255 * 12.92f));
}
