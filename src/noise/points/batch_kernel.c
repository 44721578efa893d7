#include "noise/points/batch.h"

#include "noise/slant.h"
#include "noise/split.h"

typedef struct {
    Doubles halves[2];
} Wide;

// Walks along the rows of a band, as far as the gathering has gone. The rows are too short, and too far
// apart in a large grid, for the processor to fetch them ahead itself, and fetching many at once would stall
// it.
typedef struct {
    const float *row;
    size_t stride;
    int column, width;
} Prefetcher;

SIMD_INLINE Prefetcher prefetcher_start(const NoiseBlock *block, Batch batch) {
    int width = round_up(block->width, BLOCK_GRAIN), done = batch.left * batch.rows;
    if (!block->target.floats) return (Prefetcher){0};
    return (Prefetcher){block->target.floats + (batch.top + done / width) * block->target.stride,
                        block->target.stride, done % width / BLOCK_GRAIN * BLOCK_GRAIN, block->width};
}

// `at` counts the batch's samples. A grain of floats is a line of the cache.
SIMD_INLINE void prefetcher_step(Prefetcher *ahead, int at) {
    if (at % BLOCK_GRAIN || !ahead->row) return;
    if (ahead->column >= ahead->width) ahead->row += ahead->stride, ahead->column = 0;
    __builtin_prefetch(ahead->row + ahead->column, 1);
    ahead->column += BLOCK_GRAIN;
}

// The same steps as a point call takes, since at 1e9 another order would round to another place.
SIMD_INLINE void load_cells(double frequency, int dimensions, bool skewed, const Coordinates *from, int i,
                            int j, Wide cells[AXIS_COUNT]) {
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        const double *row = from[axis].values + (ptrdiff_t)j * from[axis].stride;
        Doubles *halves = cells[axis].halves;
        if (from[axis].step)
            halves[0] = doubles_load(row + i) * frequency,
            halves[1] = doubles_load(row + i + SIMD_LANES / 2) * frequency;
        else
            halves[0] = halves[1] = doubles_splat(*row) * frequency;
    }
    if (!skewed) return;
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        Doubles sum = cells[0].halves[half];
#pragma GCC unroll AXIS_COUNT
        for (int axis = 1; axis < dimensions; axis++) sum += cells[axis].halves[half];
#pragma GCC unroll AXIS_COUNT
        for (int axis = 0; axis < dimensions; axis++)
            cells[axis].halves[half] += sum * simplex_skew(dimensions);
    }
}

// The least and the greatest so far in each lane, and a sum that is NaN if any was.
typedef struct {
    Doubles low, high, sum;
} Extremes;

SIMD_INLINE void extremes_add(Extremes *extremes, Wide wide) {
#if SIMD_LANES > 4
    extremes->low = SIMD_X86(min_pd)(extremes->low, SIMD_X86(min_pd)(wide.halves[0], wide.halves[1]));
    extremes->high = SIMD_X86(max_pd)(extremes->high, SIMD_X86(max_pd)(wide.halves[0], wide.halves[1]));
#endif
    extremes->sum += wide.halves[0] + wide.halves[1];
}

SIMD_INLINE void extremes_finish(Extremes extremes, BatchAxis *axis) {
    double low = INFINITY, high = -INFINITY;
#pragma GCC unroll 8
    for (int lane = 0; lane < SIMD_LANES / 2; lane++) {
        low = extremes.low[lane] < low ? extremes.low[lane] : low;
        high = extremes.high[lane] > high ? extremes.high[lane] : high;
    }
    bool has_nan = uints_any((Uints)(extremes.sum * 0 != 0));
    axis->low = has_nan ? NAN : low, axis->high = has_nan ? NAN : high;
}

SIMD_INLINE void gather(const Noise *noise, int dimensions, bool skewed, const NoiseBlock *block, Batch batch,
                        BatchAxis *restrict axes) {
    Coordinates from[AXIS_COUNT]; // a copy, which the compiler knows that no store changes
    memcpy(from, block->axes, sizeof from);
    double frequency = noise->settings.frequency;
    Prefetcher ahead = prefetcher_start(block, batch);
    bool bounded = !skewed && dimensions <= FUSED_MAX_DIMENSIONS;
    Extremes extremes[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++)
        extremes[axis] = (Extremes){doubles_splat(INFINITY), doubles_splat(-INFINITY)};
    for (int i = batch.left, at = 0; i < batch.right; i += SIMD_LANES)
        for (int j = batch.top; j < batch.top + batch.rows; j++, at += SIMD_LANES) {
            Wide cells[AXIS_COUNT];
            load_cells(frequency, dimensions, skewed, from, i, j, cells);
            prefetcher_step(&ahead, at);
#pragma GCC unroll AXIS_COUNT
            for (int axis = 0; axis < dimensions; axis++) {
                if (bounded) extremes_add(&extremes[axis], cells[axis]);
                doubles_store(axes[axis].cells + at, cells[axis].halves[0]);
                doubles_store(axes[axis].cells + at + SIMD_LANES / 2, cells[axis].halves[1]);
            }
        }
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++)
        if (bounded) extremes_finish(extremes[axis], &axes[axis]);
}

void SIMD_NAME(batch_gather)(const Noise *noise, const NoiseBlock *block, Batch batch,
                             BatchAxis axes[AXIS_COUNT]) {
    int dimensions = noise->settings.dimensions;
    bool skewed = noise->settings.kind->is_slanted;
    if (dimensions == 4)
        gather(noise, 4, skewed, block, batch, axes);
    else if (dimensions == 3)
        skewed ? gather(noise, 3, true, block, batch, axes) : gather(noise, 3, false, block, batch, axes);
    else
        skewed ? gather(noise, 2, true, block, batch, axes) : gather(noise, 2, false, block, batch, axes);
}

SIMD_INLINE bool gather_places(const Noise *noise, int dimensions, const NoiseBlock *block, Batch batch,
                               CellPlaces *restrict places) {
    Coordinates from[AXIS_COUNT];
    memcpy(from, block->axes, sizeof from);
    double frequency = noise->settings.frequency, constants[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++) {
        constants[axis] = FIXED_POINT + noise->octaves[0].offset[axis];
        places[axis].period = 0;
    }
    Prefetcher ahead = prefetcher_start(block, batch);
    Uints seen = {0};
    for (int i = batch.left, at = 0; i < batch.right; i += SIMD_LANES)
        for (int j = batch.top; j < batch.top + batch.rows; j++, at += SIMD_LANES) {
            Wide cells[AXIS_COUNT];
            load_cells(frequency, dimensions, true, from, i, j, cells);
            prefetcher_step(&ahead, at);
#pragma GCC unroll AXIS_COUNT
            for (int axis = 0; axis < dimensions; axis++)
                seen |= split_vector(cells[axis].halves[0] + constants[axis],
                                     cells[axis].halves[1] + constants[axis], -high_word(FIXED_POINT),
                                     &places[axis], at) ^
                        (high_word(FIXED_POINT) - WIDEST_REACH);
        }
    return !uints_any(seen & -(2U * WIDEST_REACH));
}

bool SIMD_NAME(batch_gather_places)(const Noise *noise, const NoiseBlock *block, Batch batch,
                                    CellPlaces places[AXIS_COUNT]) {
    int dimensions = noise->settings.dimensions;
    if (dimensions == 2) return gather_places(noise, 2, block, batch, places);
    return dimensions == 3 ? gather_places(noise, 3, block, batch, places)
                           : gather_places(noise, 4, block, batch, places);
}
