// Splits a list of coordinates. Those too large for the fixed point of split.h first have a whole number near
// the list's first taken off, exactly, which changes no result. A list that is too widely spread for that is
// done one by one.
#include "noise/split.h"

// Adds `constant` and counts cells from `reach` before `base`, plus `first`. Returns whether all were within
// reach of the base.
SIMD_INLINE bool split_near(const double *cells, int count, double scale, double base, double constant,
                            uint32_t reach, uint32_t first, CellPlaces *places) {
    uint32_t lowest = high_word(constant) - reach;
    Uints seen = {0};
#pragma GCC unroll 2
    for (int at = 0; at < count; at += SIMD_LANES) {
        Uints high = split_vector(doubles_load(cells + at) * scale - base + constant,
                                  doubles_load(cells + at + SIMD_LANES / 2) * scale - base + constant,
                                  first - lowest, places, at);
        seen |= reach == WIDEST_REACH ? high ^ lowest : high - lowest;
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
        double carry = (double)(bits >> 32) - high_word(FIXED_POINT);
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
        if (split_owed_scale(scale) == 1
                ? split_near(cells, count, 1, 0, constant / scale, WIDEST_REACH, -WIDEST_REACH, places)
                : split_near(cells, count, scale, 0, constant, WIDEST_REACH, -WIDEST_REACH, places))
            return true;
    }
    return split_anywhere(cells, count, scale, offset, places);
}
