// What each file of kinds/ provides: one octave of its noise, at a point and in vector code.
//
// Both are given places that are already split into a cell and a fraction. Frequencies, periods, seeds and
// sums are dealt with before and after, in the same way for every kind.
#pragma once

#include "noise/lattice.h"
#include "noise/settings.h"

enum { BATCH_SIZE = 512 };

// Places along one axis, for a batch of samples or one side of a block.
typedef struct {
    _Alignas(64) uint32_t cells[BATCH_SIZE];
    float fractions[BATCH_SIZE]; // in [0, 1), in steps of 2^-24
    uint32_t period;
} CellPlaces;

// Where an octave's values go: each is folded, weighted and added to its sum.
typedef struct {
    float *sums;
    bool started; // until then the sums are unset
    Fold fold;
    float weight, per_bound;
    float slope_weight; // the sums of the slopes along each axis follow those of the values, BATCH_SIZE apart
    const float *ahead; // fetched into the cache along the way
} Tally;

// In doubles. `slope`, unless it is NULL, gets the derivative along each axis, in cells. It arrives zeroed.
typedef double OctaveAt(const NoiseSettings *settings, const Lattice *lattice,
                        const CellPlace places[AXIS_COUNT], double *slope);
// In floats. `count` is a multiple of the lanes.
typedef void OctaveBatch(const NoiseSettings *settings, const Lattice *lattice,
                         const CellPlaces places[AXIS_COUNT], int count, Tally tally);

typedef struct {
    OctaveAt *at;
    OctaveBatch *batch;
    OctaveBatch *sloped; // the same values, and their slopes
} KindKernels;
