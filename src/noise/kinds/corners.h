// Finds what lies at all the corners of a cell, in vector code. Bit `axis` of a corner's number is set on the
// far side of that axis.
#pragma once

#include "noise/lanes.h"

// Fills in the exclusive or of each corner's keys.
SIMD_INLINE void corner_hashes(const Lattice *lattice, int dimensions, const CellPlaces places[AXIS_COUNT],
                               int at, Uints keys[CELL_CORNERS]) {
    keys[0] = (Uints){0};
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        Span span = span_load(lattice, true, &places[axis], axis, at);
#pragma GCC unroll CELL_CORNERS / 2
        for (int near = 0; near < 1 << axis; near++) {
            keys[near + (1 << axis)] = keys[near] ^ span.keys[1];
            keys[near] ^= span.keys[0];
        }
    }
}

// Fills in the number of each corner's gradient on a lattice with a table, in the low 4 bits.
#if SIMD_LANES == 8
SIMD_INLINE void corner_entries(const Lattice *lattice, int dimensions, const CellPlaces places[AXIS_COUNT],
                                int at, Uints numbers[CELL_CORNERS]) {
    __m256i faces[CELL_CORNERS / 4];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        Uints cells = cells_load(&places[axis], at);
        uint32_t period = places[axis].period;
        __m256i near = bytes_spread(cells), step = _mm256_set1_epi8(1);
        if (period) step = _mm256_sub_epi8(bytes_spread(cells_next(cells, period)), near);
        if (axis == AXIS_X) {
            faces[0] = table_byte_pairs(lattice, _mm256_add_epi8(near, _mm256_slli_epi16(step, 8)));
            continue;
        }
        int count = 1 << (axis - 1);
        if (axis == AXIS_Y) near = _mm256_add_epi8(near, _mm256_slli_epi32(step, 16));
#pragma GCC unroll 4
        for (int face = count - 1; face >= 0; face--) {
            bool is_far = axis > AXIS_Y && face >= count / 2;
            __m256i index = _mm256_add_epi8(faces[is_far ? face - count / 2 : face], near);
            if (is_far) index = _mm256_add_epi8(index, step);
            faces[face] =
                axis == dimensions - 1 ? table_byte_nibbles(lattice, index) : table_bytes(lattice, index);
        }
    }
#pragma GCC unroll CELL_CORNERS
    for (int corner = 0; corner < 1 << dimensions; corner++)
        numbers[corner] = (Uints)faces[corner / 4] >> corner % 4 * 8;
}
#else
SIMD_INLINE void corner_entries(const Lattice *lattice, int dimensions, const CellPlaces places[AXIS_COUNT],
                                int at, Uints numbers[CELL_CORNERS]) {
    numbers[0] = (Uints){0};
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        Uints cells = cells_load(&places[axis], at);
        uint32_t period = places[axis].period;
        bool is_last = axis == dimensions - 1;
#pragma GCC unroll 4
        for (int near = 0; near < 1 << axis; near++) {
            Uints index = numbers[near] + cells, *far = &numbers[near + (1 << axis)];
            if (__builtin_expect(period, 0))
                *far = table_entries(lattice, numbers[near] + cells_next(cells, period), 0);
            else
                *far = is_last ? table_nibbles(lattice, index, 1) : table_entries(lattice, index, 1);
            numbers[near] = is_last ? table_nibbles(lattice, index, 0) : table_entries(lattice, index, 0);
        }
    }
}
#endif

SIMD_INLINE void corner_gradients(const Lattice *lattice, bool hashed, const float (*table)[16],
                                  int dimensions, const CellPlaces places[AXIS_COUNT], int at,
                                  Gradient *corners) {
    Uints numbers[CELL_CORNERS];
    if (hashed) {
        corner_hashes(lattice, dimensions, places, at, numbers);
#pragma GCC unroll CELL_CORNERS
        for (int corner = 0; corner < 1 << dimensions; corner++)
            numbers[corner] = gradients_of(lattice, true, numbers[corner], (Uints){0});
    } else {
        corner_entries(lattice, dimensions, places, at, numbers);
    }
#pragma GCC unroll 8
    for (int corner = 0; corner < 1 << dimensions; corner++)
        corners[corner] = gradient_parts(table, dimensions, numbers[corner]);
}
