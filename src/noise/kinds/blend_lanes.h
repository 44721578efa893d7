// Fades between the corners of a cell in vector code, as Perlin and value noise do. It is all inlined for
// constant forms, so that the loops unroll and what is not wanted is dropped.
#pragma once

#include "noise/kinds/octave.h"
#include "noise/kinds/runs.h"

typedef struct {
    Corners corners;
    int dimensions;
    bool sloped;
} BlendForm;

// Each corner's gradient, or its height in the first part.
typedef Floats CornerParts[CELL_CORNERS][AXIS_COUNT];

SIMD_INLINE void read_corners(BlendForm form, const FloatGradientRow *table, const Uints *found,
                              CornerParts parts) {
#pragma GCC unroll 8
    for (int corner = 0; corner < 1 << form.dimensions; corner++) {
        parts[corner][0] = (Floats)found[corner];
        if (form.corners == CORNERS_HEIGHTS) continue;
#pragma GCC unroll AXIS_COUNT
        for (int axis = 0; axis < form.dimensions; axis++)
            parts[corner][axis] = gradient_along(table, form.dimensions, axis, found[corner]);
    }
}

SIMD_INLINE Floats corner_value(BlendForm form, float unit, CornerParts parts, int corner,
                                const Floats fractions[AXIS_COUNT]) {
    if (form.corners == CORNERS_HEIGHTS) return parts[corner][0];
    Floats ramp = parts[corner][0] * (fractions[0] - (corner & 1 ? unit : 0));
#pragma GCC unroll AXIS_COUNT
    for (int axis = 1; axis < form.dimensions; axis++)
        ramp += parts[corner][axis] * (fractions[axis] - (corner >> axis & 1 ? unit : 0));
    return ramp;
}

// Halves the list of corners once for each axis. Fading a pair fades their slopes too, and adds their
// difference times the slope of the fade, its pull. `unit` is the fraction of a whole cell.
SIMD_INLINE Floats blend_corner_lanes(BlendForm form, FadeTerms fade, float unit, CornerParts parts,
                                      const Floats fractions[AXIS_COUNT], Floats slope[AXIS_COUNT]) {
    Floats values[CELL_CORNERS], slopes[CELL_CORNERS / 2][AXIS_COUNT];
#pragma GCC unroll CELL_CORNERS
    for (int corner = 0; corner < 1 << form.dimensions; corner++)
        values[corner] = corner_value(form, unit, parts, corner, fractions);
    bool level = form.corners == CORNERS_HEIGHTS;
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++) {
        Floats t = fades(fade, fractions[axis]), pull = fade_slopes(fade, fractions[axis]);
        Floats(*from)[AXIS_COUNT] = axis == 0 ? parts : slopes;
        int known = level ? axis : form.dimensions;
#pragma GCC unroll CELL_CORNERS / 2
        for (int pair = 0; pair < 1 << (form.dimensions - 1 - axis); pair++) {
            Floats change = values[2 * pair + 1] - values[2 * pair];
            values[pair] = values[2 * pair] + change * t;
            if (!form.sloped) continue;
#pragma GCC unroll AXIS_COUNT
            for (int along = 0; along < known; along++)
                slopes[pair][along] = mixes(from[2 * pair][along], from[2 * pair + 1][along], t);
            slopes[pair][axis] = level ? change * pull : slopes[pair][axis] + change * pull;
        }
    }
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++)
        slope[axis] = form.sloped ? slopes[0][axis] : (Floats){0};
    return values[0];
}

SIMD_INLINE void blend_runs(BlendForm form, FadeTerms fade, const Runs *restrict runs,
                            const CellPlaces *restrict places, Tally tally) {
    for (int run = 0, at = runs->starts[0]; run < runs->count; run++) {
        CornerParts parts;
        read_corners(form, float_gradients_in(form.dimensions), runs->corners + (run << form.dimensions),
                     parts);
        int end = runs->starts[run + 1];
        do {
            Floats fractions[AXIS_COUNT], slopes[AXIS_COUNT];
            fractions_load(places, form.dimensions, at, fractions);
            Floats value = blend_corner_lanes(form, fade, 1, parts, fractions, slopes);
            if (form.sloped)
                tally_add_sloped(&tally, form.dimensions, at, value, slopes);
            else
                tally_add(&tally, at, value);
        } while ((at += SIMD_LANES) < end);
    }
}

// One octave over a batch.
SIMD_INLINE void blend_batch(Corners corners, bool sloped, const NoiseSettings *settings,
                             const Lattice *lattice, const CellPlaces places[AXIS_COUNT], int count,
                             Tally tally) {
    FadeTerms fade = fade_terms(settings->fade);
    Runs runs;
    for (int from = 0; from < count; from = runs.starts[runs.count]) {
        SIMD_NAME(runs_find)(&runs, settings->dimensions, places, from, count);
        SIMD_NAME(runs_hash)(&runs, lattice, corners, settings->dimensions, places);
        if (settings->dimensions == 2)
            blend_runs((BlendForm){corners, 2, sloped}, fade, &runs, places, tally);
        else if (settings->dimensions == 3)
            blend_runs((BlendForm){corners, 3, sloped}, fade, &runs, places, tally);
        else
            blend_runs((BlendForm){corners, 4, sloped}, fade, &runs, places, tally);
    }
}
