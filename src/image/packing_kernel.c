#include "base/simd.h"
#include "image/packing_row.h"

SIMD_INLINE void pack(const float *const channels[4], int first, size_t count, Color *colors) {
    Uints packed = {0};
    Ints is_number = ints_splat(-1);
    for (int k = 0; k < 4; k++) {
        Floats share = {0};
        memcpy(&share, channels[k] + first, count * sizeof(float));
        is_number &= floats_abs(share) >= 0;
        packed |= (Uints)ints_from_floats(floats_clamp(share, 0, 1) * 255 + 0.5F) << 8 * k;
    }
    packed &= (Uints)is_number;
    memcpy(colors + first, &packed, count * sizeof(Color));
}

void SIMD_NAME(pack_colors)(const float *const channels[4], int count, Color *colors) {
    int done = 0;
    for (; done + SIMD_LANES <= count; done += SIMD_LANES) pack(channels, done, SIMD_LANES, colors);
    if (done < count) pack(channels, done, count - done, colors);
}
