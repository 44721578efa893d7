// The vector code behind packing.h.
#pragma once

#include "base/cpu.h"
#include "image/color.h"

typedef void PackKernel(const float *const channels[4], int count, Color *colors);
CPU_DECLARE(PackKernel, pack_colors);
