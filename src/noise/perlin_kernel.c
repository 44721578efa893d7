// One octave of Perlin noise at any places.
#include "noise/lanes.h"

SIMD_INLINE Floats edge_2d(const Lattice *lattice, bool hashed, Span x, Span y, int side, Floats u) {
    return mixes(ramps_2d(gradients_of(lattice, hashed, x.keys[0], y.keys[side]), x.away[0], y.away[side]),
                 ramps_2d(gradients_of(lattice, hashed, x.keys[1], y.keys[side]), x.away[1], y.away[side]),
                 u);
}

SIMD_INLINE Floats pillar_3d(const Lattice *lattice, bool hashed, Span x, Span y, Span z, int i, int j,
                             Floats w) {
    Uints keys = keys_join(lattice, hashed, x.keys[i], y.keys[j]);
    return mixes(ramps_3d(gradients_of(lattice, hashed, keys, z.keys[0]), x.away[i], y.away[j], z.away[0]),
                 ramps_3d(gradients_of(lattice, hashed, keys, z.keys[1]), x.away[i], y.away[j], z.away[1]),
                 w);
}

SIMD_INLINE void perlin(FadeTerms fade, const Lattice *restrict lattice, bool hashed, int dimensions,
                        const CellPlaces *restrict places, int count, Tally tally) {
    for (int at = 0; at < count; at += SIMD_LANES) {
        Span x = span_load(lattice, hashed, places, 0, at), y = span_load(lattice, hashed, places, 1, at);
        Floats u = fades(fade, x.away[0]), near, far;
        if (dimensions == 2) {
            near = edge_2d(lattice, hashed, x, y, 0, u);
            far = edge_2d(lattice, hashed, x, y, 1, u);
        } else {
            Span z = span_load(lattice, hashed, places, 2, at);
            Floats w = fades(fade, z.away[0]);
            near = mixes(pillar_3d(lattice, hashed, x, y, z, 0, 0, w),
                         pillar_3d(lattice, hashed, x, y, z, 1, 0, w), u);
            far = mixes(pillar_3d(lattice, hashed, x, y, z, 0, 1, w),
                        pillar_3d(lattice, hashed, x, y, z, 1, 1, w), u);
        }
        tally_add(&tally, at, mixes(near, far, fades(fade, y.away[0])));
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
