// Values between the samples of a volume of one channel, blended along each axis in turn. Beyond its box it
// repeats if it tiles, and otherwise the edge's values go on. NaN where a void has any weight.
#pragma once

#include "base/cpu.h"
#include "volume/volume.h"

enum { VOLUME_VALUE = -1 }; // in place of the axis of a slope

// Sets `extremes` and `has_voids`, which all below need.
void volume_measure(Volume *volume);

// The value, or the slope along an axis, at each of `count` points.
typedef void VolumeLookup(const Volume *volume, int slope_axis, const double *const axes[3], int count,
                          double *results);
CPU_DECLARE(VolumeLookup, volume_look_up);

// The same bits, at one point.
double volume_at(const Volume *volume, int slope_axis, const double point[3]);

// Bounds on the values within a box.
Interval volume_range_in_box(const Volume *volume, const Interval box[3]);
