// A noise at any coordinates: a batch of samples at a time, each octave split and then handed to its kind.
//
// A batch runs down the block's columns, so that each lane moves just one sample from one vector to the next
// and usually stays in its cell. The kinds then look at the lattice only when some lane has moved on.
#include "noise/fused/fused.h"
#include "noise/slant.h"
#include "noise/split.h"
#include "noise/target.h"

enum { BAND_ROWS = 32 };

// Some rows of some columns, both ends being whole vectors from the block's edge.
typedef struct {
    int left, right, top, rows;
} Batch;

typedef struct {
    Doubles halves[2];
} Wide;

SIMD_INLINE Wide scaled_load(Coordinates from, int i, int j, double frequency) {
    const double *row = from.values + (ptrdiff_t)j * from.stride;
    if (from.step)
        return (Wide){
            {doubles_load(row + i) * frequency, doubles_load(row + i + SIMD_LANES / 2) * frequency}};
    return (Wide){{doubles_splat(*row) * frequency, doubles_splat(*row) * frequency}};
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

// The same steps as a point call takes, since at 1e9 another order would round to another place.
SIMD_INLINE void to_cells(double frequency, int dimensions, bool skewed, const Coordinates axes[AXIS_COUNT],
                          Batch batch, BatchAxis *restrict cells) {
    bool bounded = !skewed && dimensions <= FUSED_MAX_DIMENSIONS;
    Extremes extremes[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++)
        extremes[axis] = (Extremes){doubles_splat(INFINITY), doubles_splat(-INFINITY)};
    int at = 0;
    for (int i = batch.left; i < batch.right; i += SIMD_LANES)
        for (int j = batch.top; j < batch.top + batch.rows; j++) {
            Wide scaled[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
            for (int axis = 0; axis < dimensions; axis++) {
                scaled[axis] = scaled_load(axes[axis], i, j, frequency);
                if (bounded) extremes_add(&extremes[axis], scaled[axis]);
            }
#pragma GCC unroll 2
            for (int half = 0; half < 2; half++, at += SIMD_LANES / 2) {
                Doubles sum = scaled[0].halves[half];
#pragma GCC unroll AXIS_COUNT
                for (int axis = 1; axis < dimensions; axis++) sum += scaled[axis].halves[half];
#pragma GCC unroll AXIS_COUNT
                for (int axis = 0; axis < dimensions; axis++) {
                    Doubles own = scaled[axis].halves[half];
                    doubles_store(&cells[axis].cells[at],
                                  skewed ? own + sum * simplex_skew(dimensions) : own);
                }
            }
        }
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < dimensions; axis++)
        if (bounded) extremes_finish(extremes[axis], &cells[axis]);
}

static bool fill_batch(const Noise *noise, double stretch, const NoiseBlock *block, Batch batch, bool sloped,
                       float *sums) {
    const NoiseSettings *settings = &noise->settings;
    BatchAxis cells[AXIS_COUNT];
    CellPlaces places[AXIS_COUNT];
    Coordinates axes[AXIS_COUNT]; // a copy, which the compiler knows that no store changes
    memcpy(axes, block->axes, sizeof axes);
    if (settings->dimensions == 4)
        to_cells(settings->frequency, 4, settings->kind->is_slanted, axes, batch, cells);
    else if (settings->dimensions == 3 && settings->kind->is_slanted)
        to_cells(settings->frequency, 3, true, axes, batch, cells);
    else if (settings->dimensions == 3)
        to_cells(settings->frequency, 3, false, axes, batch, cells);
    else if (settings->kind->is_slanted)
        to_cells(settings->frequency, 2, true, axes, batch, cells);
    else
        to_cells(settings->frequency, 2, false, axes, batch, cells);

    const KindKernels *kernels = settings->kind->kernels[cpu_level()];
    OctaveBatch *add_octave = sloped ? kernels->sloped : kernels->batch;
    bool finite = true;
    int count = (batch.right - batch.left) * batch.rows;
    bool is_fused = !sloped && noise_has_rows(noise) && settings->dimensions <= FUSED_MAX_DIMENSIONS;
    for (int k = 0; k < settings->octaves; k++) {
        Tally tally = {sums,
                       k > 0,
                       settings->fold,
                       (float)noise->octaves[k].weight,
                       (float)(1 / noise->bound),
                       octave_slope_weight(noise, k)};
        is_fused = is_fused && SIMD_NAME(fused_add_octave)(noise, stretch, k, cells, count, places, &tally);
        if (is_fused) continue;
        for (int axis = 0; axis < settings->dimensions; axis++)
            finite &= SIMD_NAME(split_coordinates)(noise, stretch, k, axis, cells[axis].cells, count,
                                                   &places[axis]);
        add_octave(settings, octave_lattice(noise, k), places, count, tally);
    }
    return finite;
}

static void store_sums(const float *sums, Batch batch, int width, Target target) {
    for (int j = 0; j < batch.rows; j++) {
        const float *from = sums + j * SIMD_LANES;
        for (int i = batch.left; i < batch.right; i += SIMD_LANES, from += batch.rows * SIMD_LANES)
            target_store(target, i, batch.top + j, width - i, floats_load(from));
    }
}

bool SIMD_NAME(noise_fill_points)(const Noise *noise, double stretch, const NoiseBlock *block) {
    _Alignas(64) float sums[BAND_ROWS * BLOCK_MAX_SIDE];
    int width = block->width, padded = round_up(width, BLOCK_GRAIN);
    bool sloped = block_wants_slopes(block), finite = true;
    // Stores down the columns of a large grid are several times slower than along its rows, so they wait
    // until a band of rows is complete.
    bool waits = !sloped && block->target.floats;
    for (int top = 0; top < block->height; top += BAND_ROWS) {
        int rows = least(block->height - top, BAND_ROWS),
            columns = BATCH_SIZE / SIMD_LANES / rows * SIMD_LANES;
        for (int left = 0; left < padded; left += columns) {
            Batch batch = {left, least(left + columns, padded), top, rows};
            for (int j = left * rows / padded; waits && j < batch.right * rows / padded; j++)
                target_prefetch(block->target, top + j, width);
            finite &= fill_batch(noise, stretch, block, batch, sloped, waits ? sums + left * rows : sums);
            for (int result = 0; !waits && result <= noise->settings.dimensions; result++) {
                Target target = result ? block->slopes[result - 1] : block->target;
                if (target_is_wanted(target)) store_sums(sums + result * BATCH_SIZE, batch, width, target);
            }
        }
        if (waits) store_sums(sums, (Batch){0, padded, top, rows}, width, block->target);
    }
    return finite;
}
