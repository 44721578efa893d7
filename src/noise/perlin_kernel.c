// One octave of Perlin noise at any places.
#include "noise/octave.h"

SIMD_INLINE Floats ramp_at(int dimensions, const Gradient *corners, int corner, const Floats fractions[3]) {
    Floats away[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++) away[axis] = fractions[axis] - (float)(corner >> axis & 1);
    return ramp_of(dimensions, corners[corner], away);
}

SIMD_INLINE void perlin(FadeTerms fade, const Lattice *restrict lattice, bool hashed, int dimensions,
                        const CellPlaces *restrict places, int count, Tally tally) {
    const float(*table)[16] = dimensions == 2 ? FLOAT_GRADIENTS_2D : FLOAT_GRADIENTS_3D;
    Held held = held_nothing(places);
    Gradient corners[8] = {0};
    for (int at = 0; at < count; at += SIMD_LANES) {
        if (has_moved(places, dimensions, at, &held))
            corner_gradients(lattice, hashed, table, dimensions, places, at, corners);
        Floats fractions[3], values[8];
        fractions_load(places, dimensions, at, fractions);
#pragma GCC unroll 8
        for (int corner = 0; corner < 1 << dimensions; corner++)
            values[corner] = ramp_at(dimensions, corners, corner, fractions);
        tally_add(&tally, at, blend_lanes(fade, dimensions, values, fractions));
    }
}

void SIMD_NAME(perlin_points)(const NoiseSettings *settings, const Lattice *lattice,
                              const CellPlaces places[3], int count, Tally tally) {
    FadeTerms fade = fade_terms(settings->fade);
    if (settings->dimensions == 2 && lattice->hashed)
        perlin(fade, lattice, true, 2, places, count, tally);
    else if (settings->dimensions == 2)
        perlin(fade, lattice, false, 2, places, count, tally);
    else if (lattice->hashed)
        perlin(fade, lattice, true, 3, places, count, tally);
    else
        perlin(fade, lattice, false, 3, places, count, tally);
}
