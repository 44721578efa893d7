// A noise over a block of samples, in floats and vector code.
//
// There are two ways, which round differently. Within each, a sample's bits depend on its coordinates alone.
#pragma once

#include "base/cpu.h"
#include "noise/noise.h"

enum {
    BLOCK_GRAIN = 16,     // a row of doubles has room for a multiple of this
    BLOCK_MAX_SIDE = 256, // of a block's width, its height and its depth
};

// The number for column i of row j in slice k is at values[i * step + j * stride + k * slice_stride]. The
// step is 0 or 1.
typedef struct {
    const double *values;
    int step, stride, slice_stride;
} Coordinates;

// Rows to write to, of one type or the other, or neither if they are not wanted. Floats are written only as
// far as the block's width.
typedef struct {
    float *floats;
    double *doubles;
    size_t stride, slice_stride;
} Target;

static inline bool target_is_wanted(Target target) { return target.floats || target.doubles; }

// The part that starts at column i of slice k.
static inline Target target_from(Target target, int i, int k) {
    if (target.floats) target.floats += i + k * target.slice_stride;
    if (target.doubles) target.doubles += i + k * target.slice_stride;
    return target;
}

// Lists of floats that the caller will need next, each as long as the block. An octave takes long enough to
// fetch one of them, a line at a time, whereas fetching them all at once would stall the processor.
typedef struct {
    const float *lists[AXIS_COUNT + 1];
    int count;
} Upcoming;

typedef struct {
    int width, height, depth;
    // Promises that the noise has rows, that x varies by column alone, y by row alone, z by slice alone, and
    // w not at all.
    bool on_rows;
    Coordinates axes[AXIS_COUNT];
    Target target;             // for the value, whose bits are the same with slopes as without
    Target slopes[AXIS_COUNT]; // along the noise's own axes
    const Upcoming *upcoming;  // or NULL
} NoiseBlock;

// Works out all that is wanted in one pass. No target may overlap the coordinates.
void noise_fill_block(const Noise *noise, double stretch, const NoiseBlock *block);

// The kernels behind that. They return false if some coordinate may not be finite.
typedef bool NoiseFill(const Noise *noise, double stretch, const NoiseBlock *block);
CPU_DECLARE(NoiseFill, noise_fill_points); // for one slice of any coordinates
CPU_DECLARE(NoiseFill, noise_fill_rows);

static inline bool block_wants_slopes(const NoiseBlock *block) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (target_is_wanted(block->slopes[axis])) return true;
    return false;
}

static inline bool noise_has_rows(const Noise *noise) {
    return noise->settings.kind->corners != CORNERS_NONE;
}

static inline int round_up(int count, int grain) { return (count + grain - 1) / grain * grain; }
