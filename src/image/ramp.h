// Colour ramps, and colouring a grid through one.
#pragma once

#include "base/cpu.h"
#include "grid/grid.h"
#include "image/image.h"

enum {
    RAMP_MAX_STOPS = 256,
    RAMP_LEVELS = 4096, // that a grid's values are sorted into
};

typedef struct {
    int count;                        // at least 1
    double positions[RAMP_MAX_STOPS]; // from 0 to 1, never falling
    Color colors[RAMP_MAX_STOPS];
} Ramp;

extern const char *const RAMP_NAMES[]; // ends with NULL; the first is "grey"

void ramp_named(Ramp *ramp, int name);
void ramp_space_evenly(Ramp *ramp);
Color ramp_color(const Ramp *ramp, double position);

// `range` holds the values at the ramp's ends; NULL means the grid's least and greatest finite ones.
Image *ramp_image(const Ramp *ramp, const Grid *grid, const double *range, Color void_color, Error *error);

// Gives a value the colour at (value - low) * gain in `table`, and NaN the one at RAMP_LEVELS.
typedef void RampKernel(const float *values, int count, float low, float gain, const Color *table,
                        Color *pixels);
CPU_DECLARE(RampKernel, ramp_row);
