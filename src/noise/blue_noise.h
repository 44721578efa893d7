// Blue noise: an order of a tile's samples in which the first so many are always evenly spread.
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { BLUE_NOISE_MAX_SIDE = 2048 };

// Gives each of width * height samples (its rank + 1/2) over their number.
bool blue_noise_fill(int width, int height, uint32_t seed, float *thresholds, Error *error);
