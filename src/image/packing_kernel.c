#include "image/packing_row.h"
#include "image/srgb_level.h"

// The polynomial only finds the two nearest levels. The exact border between them decides.
SIMD_INLINE Ints level_of_light(Floats light, const float *borders) {
    Ints lower = ints_from_floats(srgb_encode_level(light));
    return lower - (floats_clamp(light, 0, 1) >= floats_gather(borders, lower));
}

SIMD_INLINE void pack(const float *const channels[4], int first, size_t count, const float *borders,
                      Color *colors) {
    Uints packed = {0};
    Ints is_number = ints_splat(-1);
    for (int k = 0; k < 4; k++) {
        Floats share = {0};
        memcpy(&share, channels[k] + first, count * sizeof(float));
        is_number &= floats_abs(share) >= 0;
        Ints level = borders && k < 3 ? level_of_light(share, borders)
                                      : ints_from_floats(floats_clamp(share, 0, 1) * 255 + 0.5F);
        packed |= (Uints)level << 8 * k;
    }
    packed &= (Uints)is_number;
    memcpy(colors + first, &packed, count * sizeof(Color));
}

void SIMD_NAME(pack_colors)(const float *const channels[4], int count, const float *borders, Color *colors) {
    int done = 0;
    for (; done + SIMD_LANES <= count; done += SIMD_LANES) pack(channels, done, SIMD_LANES, borders, colors);
    if (done < count) pack(channels, done, count - done, borders, colors);
}
