#include "noise/lattice.h"

#include <math.h>
#include <string.h>

#include "noise/random.h"

// The cosines of 1/2, 3/2, 5/2 and 7/2 times 22.5 degrees, and the square root of a half.
#define A 0.9807852804032304
#define B 0.8314696123025452
#define C 0.5555702330196023
#define D 0.19509032201612833
#define R 0.7071067811865476

// clang-format off
#define DIRECTIONS_2D {                                             \
    { A,  B,  C,  D, -D, -C, -B, -A, -A, -B, -C, -D,  D,  C,  B,  A}, \
    { D,  C,  B,  A,  A,  B,  C,  D, -D, -C, -B, -A, -A, -B, -C, -D}}

// (cos t, sin t, cos 3t, sin 3t) / sqrt(2), at the angles t of the plane's gradients. They favour no direction
// on average, and a slice along x and y, or z and w, meets the very directions of the plane.
#define E (A * R)
#define F (B * R)
#define G (C * R)
#define H (D * R)
#define DIRECTIONS_4D {                                             \
    { E,  F,  G,  H, -H, -G, -F, -E, -E, -F, -G, -H,  H,  G,  F,  E}, \
    { H,  G,  F,  E,  E,  F,  G,  H, -H, -G, -F, -E, -E, -F, -G, -H}, \
    { F, -H, -E, -G,  G,  E,  H, -F, -F,  H,  E,  G, -G, -E, -H,  F}, \
    { G,  E,  H, -F, -F,  H,  E,  G, -G, -E, -H,  F,  F, -H, -E, -G}}
// clang-format on

const double GRADIENTS_2D[2][16] = DIRECTIONS_2D, GRADIENTS_3D[3][16] = CUBE_EDGES(R, -R);
const double GRADIENTS_4D[4][16] = DIRECTIONS_4D;
const float FLOAT_GRADIENTS_4D[4][16] = DIRECTIONS_4D;
const float FLOAT_GRADIENTS_2D[2][16] = DIRECTIONS_2D, FLOAT_GRADIENTS_3D[3][16] = CUBE_EDGES(R, -R);

void lattice_shuffle(uint32_t seed, uint8_t table[LATTICE_TABLE_SIZE]) {
    Random random = {seed};
    for (int i = 0; i < LATTICE_TABLE_SIZE; i++) table[i] = i;
    for (int i = LATTICE_TABLE_SIZE - 1; i > 0; i--) {
        uint32_t other = random_below(&random, i + 1);
        uint8_t held = table[i];
        table[i] = table[other];
        table[other] = held;
    }
}

void lattice_use_table(Lattice *lattice, const uint8_t table[LATTICE_TABLE_SIZE]) {
    *lattice = (Lattice){.hashed = false};
    memcpy(lattice->table, table, sizeof lattice->table);
    for (int i = 0; i < LATTICE_TABLE_SIZE; i++) {
        int half = i / 128, run = i / 16 % 8, place = i % 16;
        uint8_t ahead = table[(i + 1) % LATTICE_TABLE_SIZE], change = table[i] ^ (run ? table[i - 16] : 0);
        lattice->table_ahead[i] = ahead;
        lattice->nibbles[0][i / 2] |= (table[i] & 15) << i % 2 * 4;
        lattice->nibbles[1][i / 2] |= (ahead & 15) << i % 2 * 4;
        lattice->table_runs[run][half * 16 + place] = change;
        lattice->nibble_runs[run][place] |= (change & 15) << half * 4;
        lattice->nibble_runs[run][16 + place] = lattice->nibble_runs[run][place];
    }
}

// A start alone would only shift one endless pattern. The salt makes it another pattern.
void lattice_use_hash(Lattice *lattice, uint32_t seed) {
    *lattice = (Lattice){.hashed = true};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        lattice->starts[axis] = seed_derive(seed, 0x4C410000 + axis);
        lattice->salts[axis] = seed_derive(seed, 0x4C420000 + axis);
    }
}

uint32_t lattice_wrap(double whole, uint32_t period) {
    int64_t modulus = period ? period : INT64_C(1) << 32;
    if (!(fabs(whole) < 0x1p62)) whole = isfinite(whole) ? fmod(whole, (double)modulus) : 0;
    if (!period) return (uint32_t)(int64_t)whole;
    int64_t remainder = (int64_t)whole % modulus;
    return (uint32_t)(remainder < 0 ? remainder + modulus : remainder);
}
