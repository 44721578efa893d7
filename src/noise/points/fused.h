// Perlin and value noise with no pass of its own for splitting or hashing, for the commonest work off the
// grid: values in two or three dimensions, within 2^18 cells of the origin. They are those of the kind's own
// kernel, to the bit. Private to src/noise/points.
#pragma once

#include "noise/points/batch.h"

#if SIMD_LANES > 4
// Adds octave k to the tally, or returns false if it cannot. `scratch` is overwritten.
bool SIMD_NAME(fused_add_octave)(const Noise *noise, double stretch, int k, const BatchAxis axes[AXIS_COUNT],
                                 int count, CellPlaces scratch[AXIS_COUNT], const Tally *tally);
#else
#define fused_add_octave_baseline(...) false
#endif
