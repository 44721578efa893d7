// Samples a slab a few slices at a time, and shows each to a visitor. Private to src/mesh/solid.
#pragma once

#include "mesh/solid/tiles.h"

typedef struct {
    int k;
    const float *values; // known at both ends of every edge that crosses the surface, but not everywhere
    size_t stride;
    const uint64_t *solid; // a bit for each sample; each row ends in zeros, at least one
    int words;             // in a row
    const Tiles *tiles;
} Slice;

// `before` is NULL for the slab's first slice. Gives false after filling in the worker's error.
typedef bool SliceVisitor(void *context, const Slice *before, const Slice *slice);

bool sweep_slab(SolidJob *job, int slab, int worker, SliceVisitor *visit, void *context);

static inline const uint64_t *slice_row(const Slice *slice, int j) {
    return slice->solid + (size_t)j * slice->words;
}

static inline bool slice_is_solid(const Slice *slice, int i, int j) {
    return slice_row(slice, j)[i >> 6] >> (i & 63) & 1;
}

static inline float slice_value(const Slice *slice, int i, int j) {
    return slice->values[j * slice->stride + i];
}

// If not, no edge that starts or ends in this row crosses the surface, anywhere in the slab.
static inline bool slice_row_is_mixed(const Slice *slice, int j) {
    return slice->tiles->row_is_mixed[j / TILE_ROWS];
}

// The bits of the samples one column on from those of a word.
static inline uint64_t row_next_bits(const Slice *slice, const uint64_t *row, int word) {
    return row[word] >> 1 | (word + 1 < slice->words ? row[word + 1] << 63 : 0);
}

// Those bits of a word that stand for the first `count` columns.
static inline uint64_t first_columns(int count, int word) {
    int left = count - 64 * word;
    return left >= 64 ? UINT64_MAX : left > 0 ? ((uint64_t)1 << left) - 1 : 0;
}

// Clears the lowest bit that is set, and gives its number.
static inline int take_lowest_bit(uint64_t *bits) {
    int lowest = __builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return lowest;
}
