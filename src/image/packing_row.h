// The vector code behind packing.h.
#pragma once

#include "base/cpu.h"
#include "image/color.h"

// With the `borders` of a LightLevels, red, green and blue are linear light.
typedef void PackKernel(const float *const channels[4], int count, const float *borders, Color *colors);
CPU_DECLARE(PackKernel, pack_colors);
