#include "grid/stats.h"

#include <math.h>
#include <string.h>

GridStats grid_stats(const Grid *grid) {
    size_t total = grid_count(grid), count = 0;
    float low = INFINITY, high = -INFINITY;
    double sum = 0, squares = 0;
    for (size_t i = 0; i < total; i++) {
        float value = grid->values[i];
        if (!isfinite(value)) continue;
        count++;
        sum += value;
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    if (count == 0) return (GridStats){NAN, NAN, NAN, NAN, 0, total};
    // A second pass, since the squares of heights far from 0 would swamp their spread.
    double mean = sum / (double)count;
    for (size_t i = 0; i < total; i++)
        if (isfinite(grid->values[i])) squares += (grid->values[i] - mean) * (grid->values[i] - mean);
    return (GridStats){low + 0.0, high + 0.0, mean, sqrt(squares / (double)count), count, total - count};
}

void grid_histogram(const Grid *grid, double low, double high, int bins, int *counts) {
    double least = grid_level(low), greatest = grid_level(high), step = (high - low) / bins;
    for (size_t i = 0; i < grid_count(grid); i++) {
        double value = grid->values[i];
        if (!(value >= least && value <= greatest)) continue;
        int bin = greatest > least ? 0 : bins / 2;
        if (value > least) {
            bin = value < greatest ? (int)((value - low) * bins / (high - low)) : bins;
            bin += value == grid_level(low + (bin + 1) * step); // the next bin's edge, rounded down
        }
        counts[bin < bins ? bin : bins - 1]++;
    }
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    value += 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Keys sort as their values do.
static uint32_t key_of(float value) { return value < 0 ? ~bits_of(value) : bits_of(value) | 0x80000000U; }

// Finds the key a digit at a time, which needs no copy of the grid and takes the same time for any values.
static float value_at_rank(const Grid *grid, size_t rank) {
    enum { DIGIT = 11, DIGITS = 1 << DIGIT };
    uint64_t key = 0;
    for (int shift = 2 * DIGIT; shift >= 0; shift -= DIGIT) {
        uint32_t counts[DIGITS] = {0}, digit = 0;
        for (size_t i = 0; i < grid_count(grid); i++) {
            uint64_t own = key_of(grid->values[i]) >> shift;
            if (own >> DIGIT == key && isfinite(grid->values[i])) counts[own % DIGITS]++;
        }
        while (rank >= counts[digit]) rank -= counts[digit++];
        key = key << DIGIT | digit;
    }
    uint32_t bits = key >> 31 ? (uint32_t)key & INT32_MAX : ~(uint32_t)key;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double grid_quantile(const Grid *grid, double share) {
    size_t count = 0;
    for (size_t i = 0; i < grid_count(grid); i++) count += isfinite(grid->values[i]) != 0;
    if (count == 0) return NAN;
    double place = share * (double)(count - 1), rank = floor(place),
           below = value_at_rank(grid, (size_t)rank);
    return place == rank ? below : below + (value_at_rank(grid, (size_t)rank + 1) - below) * (place - rank);
}

double grid_correlation(const Grid *a, const Grid *b) {
    double count = 0, sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
    for (size_t i = 0; i < grid_count(a); i++) {
        if (!isfinite(a->values[i]) || !isfinite(b->values[i])) continue;
        count++;
        sum_a += a->values[i];
        sum_b += b->values[i];
    }
    for (size_t i = 0; i < grid_count(a); i++) {
        if (!isfinite(a->values[i]) || !isfinite(b->values[i])) continue;
        double u = a->values[i] - sum_a / count, v = b->values[i] - sum_b / count;
        aa += u * u;
        bb += v * v;
        ab += u * v;
    }
    return aa > 0 && bb > 0 ? fmax(-1, fmin(1, ab / sqrt(aa * bb))) : 0;
}

static uint64_t absorb(uint64_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

uint64_t grid_checksum(const Grid *grid) {
    uint64_t hash = absorb(absorb(0xCBF29CE484222325U, grid->width), grid->height);
    for (size_t i = 0; i < grid_count(grid); i++)
        hash = absorb(hash, isnan(grid->values[i]) ? 0x7FC00000 : bits_of(grid->values[i]));
    return absorb(hash, 0);
}
