// Finds what lies at all the corners of a cell, in vector code. Bit `axis` of a corner's number is set on the
// far side of that axis.
#pragma once

#include "noise/kinds.h"
#include "noise/lanes.h"

// Fills in each corner's height, or the number of its gradient, from the hash's keys on each side of each
// axis.
SIMD_INLINE void corners_from_keys(const Lattice *lattice, Corners corners, int dimensions,
                                   Uints keys[AXIS_COUNT][2], Uints *found) {
#pragma GCC unroll CELL_CORNERS
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        Uints joined = {0};
#pragma GCC unroll AXIS_COUNT
        for (int axis = 0; axis < dimensions; axis++) joined ^= keys[axis][corner >> axis & 1];
        found[corner] = corners == CORNERS_HEIGHTS ? (Uints)heights_of(bits_of(joined))
                                                   : gradients_of(lattice, true, joined, (Uints){0});
    }
}

SIMD_INLINE void corners_from_hash(const Lattice *lattice, Corners corners, int dimensions,
                                   const CellPlaces places[AXIS_COUNT], int at, Uints *found) {
    Uints keys[AXIS_COUNT][2];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        Span span = span_load(lattice, true, &places[axis], axis, at);
        keys[axis][0] = span.keys[0], keys[axis][1] = span.keys[1];
    }
    corners_from_keys(lattice, corners, dimensions, keys, found);
}

// Fills in the number of each corner's gradient on a lattice with a table, in the low 4 bits.
#if SIMD_LANES == 8
SIMD_INLINE void corners_from_table(const Lattice *lattice, int dimensions, const Uints cells[AXIS_COUNT],
                                    const uint32_t periods[AXIS_COUNT], Uints *numbers) {
    __m256i faces[CELL_CORNERS / 4];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        uint32_t period = periods[axis];
        __m256i near = bytes_spread(cells[axis]), step = _mm256_set1_epi8(1);
        if (period) step = _mm256_sub_epi8(bytes_spread(cells_next(cells[axis], period)), near);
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
SIMD_INLINE void corners_from_table(const Lattice *lattice, int dimensions, const Uints cells[AXIS_COUNT],
                                    const uint32_t periods[AXIS_COUNT], Uints *numbers) {
    numbers[0] = (Uints){0};
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        uint32_t period = periods[axis];
        bool is_last = axis == dimensions - 1;
#pragma GCC unroll 4
        for (int near = 0; near < 1 << axis; near++) {
            Uints index = numbers[near] + cells[axis], *far = &numbers[near + (1 << axis)];
            if (__builtin_expect(period, 0))
                *far = table_entries(lattice, numbers[near] + cells_next(cells[axis], period), 0);
            else
                *far = is_last ? table_nibbles(lattice, index, 1) : table_entries(lattice, index, 1);
            numbers[near] = is_last ? table_nibbles(lattice, index, 0) : table_entries(lattice, index, 0);
        }
    }
}
#endif

// For a hashed lattice.
SIMD_INLINE void corner_gradients(const Lattice *lattice, const float (*table)[16], int dimensions,
                                  const CellPlaces places[AXIS_COUNT], int at, Gradient *corners) {
    Uints numbers[CELL_CORNERS];
    corners_from_hash(lattice, CORNERS_GRADIENTS, dimensions, places, at, numbers);
#pragma GCC unroll 8
    for (int corner = 0; corner < 1 << dimensions; corner++) {
#pragma GCC unroll AXIS_COUNT
        for (int axis = 0; axis < dimensions; axis++)
            corners[corner].parts[axis] = gradient_part(table[axis], dimensions, numbers[corner]);
    }
}
