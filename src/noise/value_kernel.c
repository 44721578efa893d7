// One octave of value noise at any places.
#include "noise/lanes.h"

SIMD_INLINE Floats edge(Span x, Uints other_keys, Floats u) {
    return mixes(heights_of(bits_of(x.keys[0] ^ other_keys)), heights_of(bits_of(x.keys[1] ^ other_keys)), u);
}

SIMD_INLINE Floats face(Span x, Span y, Uints z_keys, Floats u, Floats v) {
    return mixes(edge(x, y.keys[0] ^ z_keys, u), edge(x, y.keys[1] ^ z_keys, u), v);
}

void SIMD_NAME(value_points)(const NoiseSettings *settings, const Lattice *lattice,
                             const CellPlaces places[3], int count, Tally tally) {
    FadeTerms fade = fade_terms(settings->fade);
    for (int at = 0; at < count; at += SIMD_LANES) {
        Span x = span_load(lattice, true, places, 0, at), y = span_load(lattice, true, places, 1, at);
        Floats u = fades(fade, x.away[0]), v = fades(fade, y.away[0]);
        if (settings->dimensions == 2) {
            tally_add(&tally, at, face(x, y, (Uints){0}, u, v));
        } else {
            Span z = span_load(lattice, true, places, 2, at);
            tally_add(
                &tally, at,
                mixes(face(x, y, z.keys[0], u, v), face(x, y, z.keys[1], u, v), fades(fade, z.away[0])));
        }
    }
}
