// One octave of value noise at any places.
#include "noise/octave.h"

SIMD_INLINE void corner_heights(const Lattice *lattice, int dimensions, const CellPlaces places[3], int at,
                                Floats *heights) {
    Span spans[3] = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++)
        spans[axis] = span_load(lattice, true, &places[axis], axis, at);
#pragma GCC unroll 8
    for (int corner = 0; corner < 1 << dimensions; corner++)
        heights[corner] = heights_of(
            bits_of(spans[0].keys[corner & 1] ^ spans[1].keys[corner >> 1 & 1] ^ spans[2].keys[corner >> 2]));
}

SIMD_INLINE void value(FadeTerms fade, const Lattice *restrict lattice, int dimensions,
                       const CellPlaces *restrict places, int count, Tally tally) {
    Held held = held_nothing(places);
    Floats heights[8] = {0}, fractions[3];
    for (int at = 0; at < count; at += SIMD_LANES) {
        if (has_moved(places, dimensions, at, &held))
            corner_heights(lattice, dimensions, places, at, heights);
        fractions_load(places, dimensions, at, fractions);
        tally_add(&tally, at, blend_lanes(fade, dimensions, heights, fractions));
    }
}

void SIMD_NAME(value_points)(const NoiseSettings *settings, const Lattice *lattice,
                             const CellPlaces places[3], int count, Tally tally) {
    if (settings->dimensions == 2)
        value(fade_terms(settings->fade), lattice, 2, places, count, tally);
    else
        value(fade_terms(settings->fade), lattice, 3, places, count, tally);
}
