// Which samples are solid, as bits. Private to src/mesh/solid.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/cpu.h"

enum { SIGN_GRAIN = 32 };

// Sets a bit for each value below 0, in some rows. It writes whole grains, with zeros after the last column.
// The strides are in values and in bytes.
typedef void FindSigns(const float *values, size_t stride, int columns, int rows, uint8_t *bits,
                       size_t bits_stride);
CPU_DECLARE(FindSigns, find_signs);
