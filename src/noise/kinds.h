// The table of the kinds of noise. Their functions in Lua, the names of a sum's basis, and which options each
// refuses all come from it.
#pragma once

#include "base/cpu.h"
#include "base/interval.h"
#include "noise/bounds/kind_bounds.h"
#include "noise/kernels.h"

enum { NOISE_MAX_KINDS = 16, KIND_MAX_OPTIONS = 8 };

// What lies at the corners of a cell, for a kind that only fades between them. Those have a quicker kernel
// for grids, in rows/.
typedef enum { CORNERS_NONE, CORNERS_HEIGHTS, CORNERS_GRADIENTS } Corners;

struct NoiseKind {
    const char *name, *title; // in Lua, and before the word "noise" in a sentence
    // Beyond those of every kind. An option that any row lists is not for the rows that do not.
    const char *options[KIND_MAX_OPTIONS];
    int dimensions; // the most
    Interval (*range)(
        const NoiseSettings *settings); // of one octave; no value is further from 0 than its top
    const KindKernels *kernels[CPU_LEVEL_COUNT];
    const KindBounds *bounds; // within a box; with none, its range serves for every box
    // Gives it a hash of its own, or value and white noise of one seed would be alike. It is part of what a
    // seed means, so never to be changed.
    uint32_t hash_number;
    Corners corners;
    bool is_slanted; // its cells are those of slant.h, so it cannot have a period
};

extern const NoiseKind NOISE_KINDS[]; // the first is the default
extern const int NOISE_KIND_COUNT;

// What is flipped in a seed before this kind hashes with it.
static inline uint32_t noise_kind_salt(const NoiseKind *kind) { return kind->hash_number * 0x3C6EF372U; }

bool noise_kind_lists(const NoiseKind *kind, const char *option);
