// Perlin and value noise on rows and columns: what is kept of each octave. Private to src/noise/rows.
//
// In a grid, x is the same all the way down a column. A corner's ramp, g . (dx, dy), is then a straight line
// in dy, and fading two corners of a lattice row together in x (and z and w) leaves a straight line too: a
// height and a rise. A sample between two lattice rows is the fade, in y, of their two lines. So the lines
// are worked out once for each column and lattice row, and every sample then costs three multiplies and no
// hashing. On moving down a cell, the far line becomes the near one. Value noise is the same with no rise.
//
// A slope has the same shape, with other lines and weights, and so costs a sample no more.
#pragma once

#include "noise/block.h"
#include "noise/lanes.h"

enum {
    STRIP_SLOTS = BLOCK_MAX_SIDE / SIMD_LANES, // a slot is a vector of columns in one slice
    SLOPE_SLOTS = STRIP_SLOTS / 2,             // a slope's lines lie this far after its value's
    STRIP_MAX_SLICES = 8,
    NO_SLOPE = -1,
};

// Coordinates along one axis, in the first octave's cells. The last is repeated to fill a vector.
typedef struct {
    _Alignas(64) double cells[BLOCK_MAX_SIDE];
    int count;
} Ruler;

// Some columns of some slices of a block, through all its rows.
typedef struct {
    Ruler rulers[AXIS_COUNT];
    const Noise *noise;
    double stretch;
    int along; // the axis of the slope that is wanted, or NO_SLOPE for the value
    int width, vectors, slices;
} Strip;

typedef struct {
    Floats height, rise; // the value at a distance dy from the lattice row is height + rise * dy
} Line;

// With these, a sample is (near.height + near.rise * p) + (change.height + change.rise * q) * r. For a value,
// p and q are dy, and r is its fade.
typedef struct {
    Line near, change; // the far line less the near one, both measured from the near row
} Lines;

typedef struct {
    Span span;
    Floats fade;
} Faded;

// Where a slice lies between two planes of the lattice. `pull` is the fade's slope, if that is along z.
typedef struct {
    int plane; // the near one's number in the layer; the far one is the next
    float away[2], fade, pull;
} Slice;

// One octave's share of a strip.
typedef struct {
    Lines lines[STRIP_SLOTS];
    Line far[STRIP_SLOTS];
    Faded columns[STRIP_SLOTS], w;
    uint32_t rows[BLOCK_MAX_SIDE], row_period, far_row;
    float dys[BLOCK_MAX_SIDE], row_fades[BLOCK_MAX_SIDE], row_pulls[BLOCK_MAX_SIDE];
    Slice slices[STRIP_MAX_SLICES];
    uint32_t plane_keys[2 * STRIP_MAX_SLICES];
    int plane_count;
    const Lattice *lattice;
    float weight, line_weight; // the lines carry the weight, unless the fold needs them without it
} Layer;

// Sets a layer up for octave k. False if some coordinate may not be finite.
bool SIMD_NAME(layer_prepare)(Layer *layer, const Strip *strip, int k);
// Makes the far lattice row the near one, and this row the far one.
void SIMD_NAME(layer_advance)(Layer *layer, const Strip *strip, uint32_t row);
