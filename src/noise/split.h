// From coordinates to places on an octave's lattice, in vector code. Private to src/noise.
//
// Coordinates stay in doubles until they are split into a cell and a fraction, so that floats lose nothing
// far from the origin. A double from 2^20 to 2^21 has 32 bits after its point. So adding 1.5 * 2^20 to one
// within 2^19 of zero leaves it in fixed point: the low word of its bits is the fraction, and the high word
// counts cells from that of the constant. One addition does the work of a floor, a subtraction and two
// conversions.
#pragma once

#include "base/simd.h"
#include "noise/noise.h"

#define FIXED_POINT 0x1.8p20
enum { WIDEST_REACH = 1 << 19 }; // those within it share the top bits of their high words

static inline uint64_t bits_of_double(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline uint32_t high_word(double number) { return (uint32_t)(bits_of_double(number) >> 32); }

// What coordinates must be multiplied by, for an octave of this scale. A power of two divides the constant
// instead, which gives a sum with the very same digits, and only another exponent.
static inline double split_owed_scale(double scale) { return bits_of_double(scale) << 12 == 0 ? 1 : scale; }

// Parts two vectors of doubles into their low words and their high words. AVX2 leaves the lanes in another
// order.
SIMD_INLINE void shuffled_words_of(Doubles first, Doubles second, Uints *low, Uints *high) {
#if SIMD_LANES == 16
    Ints even = ints_lane_numbers() * 2;
    *low = (Uints)_mm512_permutex2var_epi32((__m512i)first, (__m512i)even, (__m512i)second);
    *high = (Uints)_mm512_permutex2var_epi32((__m512i)first, (__m512i)(even + 1), (__m512i)second);
#elif defined SIMD_X86
    *low = (Uints)SIMD_X86(shuffle_ps)((Floats)first, (Floats)second, 0x88);
    *high = (Uints)SIMD_X86(shuffle_ps)((Floats)first, (Floats)second, 0xDD);
#else
    Uints a = (Uints)first, b = (Uints)second;
    *low = (Uints){a[0], a[2], b[0], b[2]};
    *high = (Uints){a[1], a[3], b[1], b[3]};
#endif
}

SIMD_INLINE Uints unshuffled(Uints lanes) {
#if SIMD_LANES == 8
    return (Uints)_mm256_permute4x64_pd((__m256d)lanes, 0xD8);
#else
    return lanes;
#endif
}

// Stores the places of two vectors in fixed point, adding `shift` to their high words, which it returns in
// any order.
SIMD_INLINE Uints split_vector(Doubles first, Doubles second, uint32_t shift, CellPlaces *places, int at) {
    Uints low, high;
    shuffled_words_of(first, second, &low, &high);
    ints_store(places->cells + at, (Ints)(unshuffled(high) + shift));
    floats_store(places->fractions + at, floats_from_ints((Ints)(unshuffled(low) >> 8)) * 0x1p-24F);
    return high;
}

// Splits coordinates in the first octave's cells into places on octave k. `count` is a multiple of the lanes.
// False if some coordinate may not be finite; such a one is read as 0.
bool SIMD_NAME(split_coordinates)(const Noise *noise, double stretch, int k, int axis, const double *cells,
                                  int count, CellPlaces *places);
