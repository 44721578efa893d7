// Proven bounds on a noise within a box.
#pragma once

#include "noise/bounds/kind_bounds.h"
#include "noise/noise.h"

// Bounds the value, with OF_VALUE, or the slope along an axis, for point calls and for floats alike. The
// coordinates may be unbounded. The result is linear in whatever they are linear in.
Enclosure noise_in_box(const Noise *noise, double stretch, const Enclosure coordinates[AXIS_COUNT],
                       int slope_axis);
