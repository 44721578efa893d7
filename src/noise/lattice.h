// The lattice: which cell a coordinate is in, and the random bits at each point. lanes.h has the vector
// forms.
//
// A point's bits come from one key for each axis, so that the corners of a cell share most of the work.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/axes.h"

enum { LATTICE_TABLE_SIZE = 256, LATTICE_MAX_PERIOD = 1 << 30, CELL_CORNERS = 1 << AXIS_COUNT };

typedef struct {
    _Alignas(64) uint8_t table[LATTICE_TABLE_SIZE]; // the permutation
    // The same, laid out for the lookups of table.h.
    uint8_t table_ahead[LATTICE_TABLE_SIZE];    // from its second entry
    uint8_t nibbles[2][LATTICE_TABLE_SIZE / 2]; // those two modulo 16, with two entries to a byte
    uint8_t table_runs[8][32];                  // 16 entries of each half, exclusive-ored with the 16 before
    uint8_t nibble_runs[8][32];                 // so too, twice, with the second half in the high nibbles

    bool hashed;
    uint32_t starts[AXIS_COUNT], salts[AXIS_COUNT]; // of the hash, for each axis
} Lattice;

// Part of what a seed means, so never to be changed.
static const uint32_t LATTICE_STEPS[AXIS_COUNT] = {0x9E3779B1U, 0x85EBCA77U, 0xC2B2AE3DU, 0x165667B1U};
static const uint32_t LATTICE_SPREADS[AXIS_COUNT] = {0x7FEB352DU, 0x846CA68BU, 0x27D4EB2FU, 0xD35A2D97U};
#define LATTICE_MIX_FIRST 0x2C1B3C6DU
#define LATTICE_MIX_SECOND 0x297A2D39U

// The edges of a cube, in the order of Perlin's "Improving Noise" (2002). N is -P.
// clang-format off
#define CUBE_EDGES(P, N) {                            \
    {P, N, P, N, P, N, P, N, 0, 0, 0, 0, P, 0, N, 0}, \
    {P, P, N, N, 0, 0, 0, 0, P, N, P, N, P, N, P, N}, \
    {0, 0, 0, 0, P, P, N, N, P, P, N, N, 0, P, 0, N}}
// clang-format on

// Unit vectors, one row for each axis.
extern const double GRADIENTS_2D[2][16], GRADIENTS_3D[3][16], GRADIENTS_4D[4][16];
extern const float FLOAT_GRADIENTS_2D[2][16], FLOAT_GRADIENTS_3D[3][16], FLOAT_GRADIENTS_4D[4][16];

typedef double GradientRow[16];
typedef float FloatGradientRow[16];

static inline const GradientRow *gradients_in(int dimensions) {
    return dimensions == 2 ? GRADIENTS_2D : dimensions == 3 ? GRADIENTS_3D : GRADIENTS_4D;
}
static inline const FloatGradientRow *float_gradients_in(int dimensions) {
    return dimensions == 2 ? FLOAT_GRADIENTS_2D : dimensions == 3 ? FLOAT_GRADIENTS_3D : FLOAT_GRADIENTS_4D;
}

void lattice_shuffle(uint32_t seed, uint8_t table[LATTICE_TABLE_SIZE]);
void lattice_use_table(Lattice *lattice, const uint8_t table[LATTICE_TABLE_SIZE]);
void lattice_use_hash(Lattice *lattice, uint32_t seed);

// Where a coordinate lies along one axis. A period of 0 stands for 2^32.
typedef struct {
    uint32_t cell, period;
    double fraction; // from 0 to 1
} CellPlace;

// A whole number modulo the period; 0 if it is not finite.
uint32_t lattice_wrap(double whole, uint32_t period);

static inline uint32_t lattice_next(uint32_t cell, uint32_t period) {
    return cell + 1 == period ? 0 : cell + 1;
}

// The offset, from 0 to 1, is added after the split so that it is not rounded away far from the origin.
static inline CellPlace lattice_place(double coordinate, double offset, uint32_t period) {
    CellPlace place = {0, period, offset};
    if (fabs(coordinate) < 0x1p51) {
        // Adding 1.5 * 2^52 rounds to a whole number and leaves it in the low bits, sooner than floor would.
        double shifted = coordinate + 0x1.8p52, rest = coordinate - (shifted - 0x1.8p52);
        uint64_t bits;
        memcpy(&bits, &shifted, sizeof bits);
        place.fraction += rest + (rest < 0 ? 1 : 0);
        place.cell = period ? lattice_wrap(floor(coordinate), period) : (uint32_t)bits - (rest < 0);
    } else if (isfinite(coordinate)) {
        place.fraction += coordinate - floor(coordinate);
        place.cell = lattice_wrap(floor(coordinate), period);
    }
    if (offset > 0 && place.fraction >= 1)
        return (CellPlace){lattice_next(place.cell, period), period, place.fraction - 1};
    return place;
}

static inline uint32_t lattice_key(const Lattice *lattice, int axis, uint32_t cell) {
    if (!lattice->hashed) return axis == 0 ? lattice->table[cell & 255] : cell;
    uint32_t bits = cell * LATTICE_STEPS[axis] + lattice->starts[axis];
    return (bits ^ bits >> 15 ^ lattice->salts[axis]) * LATTICE_SPREADS[axis];
}

// Which of the 16 gradients the point with these keys has.
static inline int lattice_gradient(const Lattice *lattice, int dimensions, const uint32_t keys[AXIS_COUNT]) {
    uint32_t joined = keys[0];
    for (int axis = 1; axis < dimensions; axis++)
        joined = lattice->hashed ? joined ^ keys[axis] : lattice->table[(joined + keys[axis]) & 255];
    return (int)(lattice->hashed ? joined * LATTICE_MIX_FIRST >> 28 : joined & 15);
}

// All 32 random bits of a point of a hashed lattice, from the exclusive or of its keys.
static inline uint32_t lattice_bits(uint32_t keys) {
    uint32_t bits = keys * LATTICE_MIX_FIRST;
    bits = (bits ^ bits >> 15) * LATTICE_MIX_SECOND;
    return bits ^ bits >> 16;
}

// In [-1, 1), and exact as a float.
static inline double lattice_height(uint32_t bits) { return (bits >> 8) * 0x1p-23 - 1; }
