// A noise: a sum of octaves of one kind. A plain noise is a sum of one.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "noise/kinds.h"

enum { NOISE_MAX_OCTAVES = 32 };

extern const NoiseSettings NOISE_DEFAULTS; // one octave of Perlin noise

typedef struct {
    uint32_t seed;
    double scale;              // lacunarity^k
    double weight;             // persistence^k, over the sum of them all if that is asked for
    double offset[AXIS_COUNT]; // in cells, from 0 to 1, in steps of 2^-24
} Octave;

// The names from which a decorrelated sum derives each octave's seed, and from that its offset on each axis.
enum { OCTAVE_SEED_NAME = 0x4F430000, OCTAVE_OFFSET_NAME = 0x4F460000 };
static inline double octave_offset(uint32_t seed) { return (seed >> 8) * 0x1p-24; }

void noise_plan_octaves(const NoiseSettings *settings, Octave *octaves);

typedef struct {
    NoiseSettings settings;
    double bound;        // of one octave's absolute value
    OctaveAt *octave_at; // its kind's, which gives the same bits in every instruction set
    Octave octaves[NOISE_MAX_OCTAVES];
    Lattice lattices[]; // one, or one for each octave if they are decorrelated
} Noise;

static inline const Lattice *octave_lattice(const Noise *noise, int octave) {
    return &noise->lattices[noise->settings.decorrelate ? octave : 0];
}

// From an octave's slope in its own cells to its share of the noise's slope.
static inline float octave_slope_weight(const Noise *noise, int octave) {
    return (float)(noise->octaves[octave].weight * noise->octaves[octave].scale * noise->settings.frequency);
}

uint32_t octave_grow_period(uint32_t period, double scale);

static inline uint32_t octave_period(const Noise *noise, double stretch, int octave, int axis) {
    uint32_t period = noise->settings.period[axis];
    return period ? octave_grow_period(period, stretch * noise->octaves[octave].scale) : 0;
}

// Each setting must be within its own limits; this checks how they go together. Free it with memory_free.
Noise *noise_new(const NoiseSettings *settings, Error *error);

// Whether the noise has no period, or one that stays whole when it is multiplied by `scale`, which is NaN
// if it is not known.
bool noise_can_wrap(const NoiseSettings *settings, double scale, Error *error);

// `rounding` widens it to hold the values computed in floats too.
Interval noise_range(const Noise *noise, bool rounding);

// The point in the first octave's cells.
void noise_to_cells(const NoiseSettings *settings, const double point[AXIS_COUNT], double cells[AXIS_COUNT]);

// In all that follows, `stretch` multiplies the periods: it is 1 unless the noise is an octave of another
// sum.
double noise_at(const Noise *noise, double stretch, const double point[AXIS_COUNT]);
double noise_slope_at(const Noise *noise, double stretch, const double point[AXIS_COUNT], int axis);

// Whether every octave is bound to be 0 here, because this is a point of its lattice.
bool noise_vanishes_at(const Noise *noise, const double point[AXIS_COUNT]);
