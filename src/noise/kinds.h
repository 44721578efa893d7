// One octave of each kind of noise at one point, in doubles. Private to src/noise.
#pragma once

#include "noise/noise.h"

// `slope`, unless it is NULL, gets the derivative along each axis, in cells. It arrives zeroed.
typedef double OctaveAt(const NoiseSettings *settings, const Lattice *lattice, const CellPlace places[3],
                        double *slope);
OctaveAt perlin_at, value_at, simplex_at, cellular_at, white_at;

Interval cellular_range(const NoiseSettings *settings);

// A cellular point's place in its cell takes this many of the cell's bits for each axis, x highest.
static inline int cellular_bit_count(int dimensions) { return dimensions == 2 ? 16 : 10; }
#define CELLULAR_VALUE_MIX 0x9E3779B1U

// (sqrt(n + 1) - 1) / n turns simplices into halves or sixths of cells, and (1 - 1 / sqrt(n + 1)) / n back.
static inline double simplex_skew(int dimensions) { return dimensions == 2 ? 0.3660254037844386 : 1.0 / 3; }
static inline double simplex_unskew(int dimensions) {
    return dimensions == 2 ? 0.21132486540518713 : 1.0 / 6;
}
// Just under 1 over the most that the corners can add up to, with every gradient aimed at the sample.
static inline double simplex_gain(int dimensions) { return dimensions == 2 ? 99.2 : 107.6; }

static inline const Lattice *octave_lattice(const Noise *noise, int octave) {
    return &noise->lattices[noise->settings.decorrelate ? octave : 0];
}

uint32_t octave_grow_period(uint32_t period, double scale);

static inline uint32_t octave_period(const Noise *noise, double stretch, int octave, int axis) {
    uint32_t period = noise->settings.period[axis];
    return period ? octave_grow_period(period, stretch * noise->octaves[octave].scale) : 0;
}
