// A noise over a block of samples, in floats and vector code.
//
// There are two ways, which round differently. Within each, a sample's bits depend on its coordinates alone.
#pragma once

#include "base/cpu.h"
#include "noise/noise.h"

enum {
    BLOCK_GRAIN = 32,     // a block's width is a multiple of this
    BLOCK_MAX_SIDE = 256, // of its width and its height
};

// The number for column i of row j is at values[i * step + j * stride]. The step is 0 or 1.
typedef struct {
    const double *values;
    int step, stride;
} Coordinates;

typedef struct {
    int width, height;
    Coordinates axes[3];
    float *values; // width * height of them, also used for the sum so far
    float *target; // where the finished rows go; it may be `values`
    size_t target_stride;
} NoiseBlock;

typedef void NoiseFill(const Noise *noise, double stretch, const NoiseBlock *block);

// For any coordinates.
CPU_DECLARE(NoiseFill, noise_fill_points);

// For Perlin and value noise, when x is the same in every row, y in every column, and z throughout.
CPU_DECLARE(NoiseFill, noise_fill_rows);

static inline bool noise_has_rows(const Noise *noise) {
    return noise->settings.kind == NOISE_PERLIN || noise->settings.kind == NOISE_VALUE;
}
