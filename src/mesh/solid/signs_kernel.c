#include "mesh/solid/signs.h"

#include "base/simd.h"

void SIMD_NAME(find_signs)(const float *values, size_t stride, int columns, int rows, uint8_t *bits,
                           size_t bits_stride) {
    for (int j = 0; j < rows; j++, values += stride, bits += bits_stride)
        for (int i = 0; i < columns; i += SIGN_GRAIN) {
            uint32_t grain = 0;
            for (int lane = 0; lane < SIGN_GRAIN; lane += SIMD_LANES)
                grain |= mask_bits(floats_load(values + i + lane) < 0) << lane;
            if (columns - i < SIGN_GRAIN) grain &= (1U << (columns - i)) - 1;
            memcpy(bits + i / 8, &grain, sizeof grain);
        }
}
