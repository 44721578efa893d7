// Splits coordinates, in doubles, into a cell and a fraction, so that floats lose nothing far from the
// origin.
//
// A double from 2^20 to 2^21 has 32 bits after its point. So adding 1.5 * 2^20 to one within 2^19 of zero
// leaves it in fixed point: the low word of its bits is the fraction, and the high word counts cells from
// HIGH_WORD_OF_ZERO. One addition does the work of a floor, a subtraction and two conversions. Larger
// coordinates first have a whole number near the batch's first taken off, exactly, which changes no result. A
// batch that is too widely spread for that is done one by one.
//
// An octave whose scale is a power of two needs no multiplication either. Dividing the constant by the scale
// gives a sum with the very same digits, and only another exponent.
#include "noise/split.h"

#define FIXED_POINT 0x1.8p20
enum { HIGH_WORD_OF_ZERO = 0x41380000, WIDEST_REACH = 1 << 19 };

static inline uint64_t bits_of_double(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

// Parts two vectors of doubles into their low words and their high words.
SIMD_INLINE void words_of(Doubles first, Doubles second, Uints *low, Uints *high) {
#if SIMD_LANES == 16
    Ints even = ints_lane_numbers() * 2;
    *low = (Uints)_mm512_permutex2var_epi32((__m512i)first, (__m512i)even, (__m512i)second);
    *high = (Uints)_mm512_permutex2var_epi32((__m512i)first, (__m512i)(even + 1), (__m512i)second);
#elif SIMD_LANES == 8
    *low =
        (Uints)_mm256_permute4x64_pd((__m256d)_mm256_shuffle_ps((__m256)first, (__m256)second, 0x88), 0xD8);
    *high =
        (Uints)_mm256_permute4x64_pd((__m256d)_mm256_shuffle_ps((__m256)first, (__m256)second, 0xDD), 0xD8);
#else
    Uints a = (Uints)first, b = (Uints)second;
    *low = (Uints){a[0], a[2], b[0], b[2]};
    *high = (Uints){a[1], a[3], b[1], b[3]};
#endif
}

// Adds `constant` and counts cells from `reach` before `base`, plus `first`. Returns whether all were within
// reach of the base.
SIMD_INLINE bool split_near(const double *cells, int count, double scale, double base, double constant,
                            uint32_t reach, uint32_t first, CellPlaces *places) {
    uint32_t lowest = (uint32_t)(bits_of_double(constant) >> 32) - reach;
    Uints seen = {0};
#pragma GCC unroll 2
    for (int at = 0; at < count; at += SIMD_LANES) {
        Uints low, high;
        words_of(doubles_load(cells + at) * scale - base + constant,
                 doubles_load(cells + at + SIMD_LANES / 2) * scale - base + constant, &low, &high);
        // Those within the widest reach share the top bits of their high words.
        seen |= reach == WIDEST_REACH ? high ^ lowest : high - lowest;
        ints_store(places->cells + at, (Ints)(high + (first - lowest)));
        floats_store(places->fractions + at, floats_from_ints((Ints)(low >> 8)) * 0x1p-24F);
    }
    return !uints_any(seen & -(2 * reach));
}

// The counts are below 2^20, so a quotient in floats is out by 1 at most.
static void wrap_counts(CellPlaces *places, int count, uint32_t first) {
    int32_t period = (int32_t)places->period;
    float inverse = 1 / (float)period;
    for (int at = 0; at < count; at += SIMD_LANES) {
        Ints cells = ints_load(places->cells + at);
        cells -= ints_from_floats(floats_from_ints(cells) * inverse) * period;
        cells += ((cells < 0) & period) - ((cells >= period) & period) + (int32_t)first;
        ints_store(places->cells + at, cells - ((cells >= period) & period));
    }
}

static void split_one_by_one(const double *cells, int count, double scale, double offset,
                             CellPlaces *places) {
    for (int at = 0; at < count; at++) {
        double coordinate = isfinite(cells[at] * scale) ? cells[at] * scale : 0, base = trunc(coordinate);
        uint64_t bits = bits_of_double(coordinate - base + (FIXED_POINT + offset));
        double carry = (double)(bits >> 32) - HIGH_WORD_OF_ZERO;
        places->cells[at] = lattice_wrap(lattice_wrap(base, places->period) + carry, places->period);
        places->fractions[at] = (float)((uint32_t)bits >> 8) * 0x1p-24F;
    }
}

static __attribute__((noinline)) bool split_anywhere(const double *cells, int count, double scale,
                                                     double offset, CellPlaces *places) {
    // A subtraction is exact when its operands are within a factor of 2, which the shorter reach ensures.
    bool small = fabs(cells[0] * scale) < 0x1p18;
    double base = small ? 0 : trunc(cells[0] * scale);
    uint32_t period = places->period, reach = small ? WIDEST_REACH : WIDEST_REACH / 4;
    uint32_t first = lattice_wrap((double)lattice_wrap(base, period) - reach, period);
    if (!split_near(cells, count, scale, base, FIXED_POINT + offset, reach, period ? 0 : first, places)) {
        split_one_by_one(cells, count, scale, offset, places);
        return false;
    }
    if (period) wrap_counts(places, count, first);
    return true;
}

bool SIMD_NAME(split_coordinates)(const Noise *noise, double stretch, int k, int axis, const double *cells,
                                  int count, CellPlaces *places) {
    double scale = noise->octaves[k].scale, offset = noise->octaves[k].offset[axis];
    double constant = FIXED_POINT + offset;
    places->period = octave_period(noise, stretch, k, axis);
    if (!places->period && fabs(cells[0] * scale) < 0x1p18) {
        bool is_power_of_two = bits_of_double(scale) << 12 == 0;
        if (is_power_of_two
                ? split_near(cells, count, 1, 0, constant / scale, WIDEST_REACH, -WIDEST_REACH, places)
                : split_near(cells, count, scale, 0, constant, WIDEST_REACH, -WIDEST_REACH, places))
            return true;
    }
    return split_anywhere(cells, count, scale, offset, places);
}
