// The cells that a batch covers on one octave's lattice.
//
// Most batches of a warped or rotated grid cover only a few. Those are hashed once, one to a lane, which
// leaves what lies at their corners in registers as tables. A sample picks its own from them with a
// permutation, so it needs no hashing and no branch.
#pragma once

#include "noise/kinds/blend_lanes.h"
#include "noise/points/batch.h"
#include "noise/split.h"

#if SIMD_LANES == 16
typedef __m512i Bits;
#else
typedef __m256i Bits;
#endif

enum { PATCH_MAX_CELLS = 32 };

// A cell's entry in the tables is the sum of its high words times the strides, modulo the tables' length.
typedef struct {
    double scale, constants[FUSED_MAX_DIMENSIONS]; // which turn a coordinate to fixed point
    uint32_t lowest[FUSED_MAX_DIMENSIONS];         // the first cell's high words
    int sizes[FUSED_MAX_DIMENSIONS], strides[FUSED_MAX_DIMENSIONS];
    bool is_scaled; // by other than 1
    int cells;      // or some number that is too many for the tables
} Patch;

// False if the batch is too far from the origin.
SIMD_INLINE bool patch_measure(Patch *patch, const Octave *octave, int dimensions, const BatchAxis *axes) {
    double scale = octave->scale, owed = patch->scale = split_owed_scale(scale);
    patch->is_scaled = owed != 1;
    patch->cells = 1;
#pragma GCC unroll FUSED_MAX_DIMENSIONS
    for (int axis = 0; axis < dimensions; axis++) {
        double low = axes[axis].low, high = axes[axis].high;
        if (!(low * scale > -0x1p18 && high * scale < 0x1p18)) return false;
        double constant = patch->constants[axis] = (FIXED_POINT + octave->offset[axis]) * (owed / scale);
        patch->lowest[axis] = high_word(low * owed + constant);
        patch->sizes[axis] = (int)(high_word(high * owed + constant) - patch->lowest[axis]) + 1;
        patch->strides[axis] = patch->cells;
        if (patch->cells <= PATCH_MAX_CELLS) patch->cells *= patch->sizes[axis];
    }
    return true;
}

// A product of which only the low 16 bits count, which takes half the time.
SIMD_INLINE Uints short_product(Uints lanes, int factor) {
    return (Uints)SIMD_X86(mullo_epi16)((Bits)lanes, (Bits)ints_splat(factor));
}

// Lists the cell of each entry, in places whose periods are set and no shorter than the patch.
SIMD_INLINE void patch_list_cells(const Patch *patch, int dimensions, int vectors, CellPlaces *places) {
    uint32_t first_entry = 0, mask = patch->cells > 1 ? vectors * SIMD_LANES - 1 : 0;
#pragma GCC unroll FUSED_MAX_DIMENSIONS
    for (int axis = 0; axis < dimensions; axis++) first_entry += patch->lowest[axis] * patch->strides[axis];
    for (int at = 0; at < vectors * SIMD_LANES; at += SIMD_LANES) {
        Uints rest = ((Uints)ints_lane_numbers() + (at - first_entry)) & mask;
#pragma GCC unroll FUSED_MAX_DIMENSIONS
        for (int axis = dimensions - 1; axis >= 0; axis--) {
            Ints steps = (Ints)rest;
            if (axis > 0) { // divides by the stride
                steps =
                    ints_from_floats((floats_from_ints(steps) + 0.5F) * (1 / (float)patch->strides[axis]));
                rest -= short_product((Uints)steps, patch->strides[axis]);
            }
            int32_t period = (int32_t)places[axis].period;
            int32_t first = (int32_t)(patch->lowest[axis] - high_word(patch->constants[axis]));
            Ints cells = steps + (period ? (int32_t)lattice_wrap(first, period) : first);
            ints_store(places[axis].cells + at, period ? cells - ((cells >= period) & period) : cells);
        }
    }
}

SIMD_INLINE Uints patch_entries(const Patch *patch, int dimensions, const Uints *highs) {
    Uints entries = highs[0];
#pragma GCC unroll FUSED_MAX_DIMENSIONS
    for (int axis = 1; axis < dimensions; axis++) entries += short_product(highs[axis], patch->strides[axis]);
    return entries;
}

// Where one vector holds all the cells, each part of each corner is a table.
SIMD_INLINE void patch_pick_parts(BlendForm form, CornerParts tables, Uints entries, CornerParts parts) {
    int part_count = form.corners == CORNERS_HEIGHTS ? 1 : form.dimensions;
#pragma GCC unroll CELL_CORNERS
    for (int corner = 0; corner < 1 << form.dimensions; corner++) {
#pragma GCC unroll FUSED_MAX_DIMENSIONS
        for (int part = 0; part < part_count; part++)
#if SIMD_LANES == 16
            parts[corner][part] = _mm512_permutexvar_ps((Bits)entries, tables[corner][part]);
#else
            parts[corner][part] = _mm256_permutevar8x32_ps(tables[corner][part], (Bits)entries);
#endif
    }
}

// Longer tables are slower to read, so the numbers of a cell's gradients are packed into one word, 4 bits
// each. Heights need a table for each corner.
typedef uint32_t PatchWords[1 << FUSED_MAX_DIMENSIONS][PATCH_MAX_CELLS];

SIMD_INLINE void patch_pack(BlendForm form, const Uints *found, PatchWords words) {
    for (int at = 0; at < PATCH_MAX_CELLS; at += SIMD_LANES) {
        Uints packed = {0};
        for (int corner = 0; corner < 1 << form.dimensions; corner++, found++) {
            if (form.corners == CORNERS_HEIGHTS) ints_store(words[corner] + at, (Ints)*found);
            packed |= (*found & 15) << 4 * corner;
        }
        if (form.corners == CORNERS_GRADIENTS) ints_store(words[0] + at, (Ints)packed);
    }
}

SIMD_INLINE void patch_pick_words(BlendForm form, PatchWords words, Uints entries, Uints *found) {
#pragma GCC unroll CELL_CORNERS
    for (int corner = 0; corner < 1 << form.dimensions; corner++)
        found[corner] = form.corners == CORNERS_HEIGHTS ? words_of_32(words[corner], entries)
                                                        : words_of_32(words[0], entries) >> 4 * corner;
}
