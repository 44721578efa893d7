// A noise at any coordinates: a batch of samples at a time, each octave split and then handed to its kind.
//
// A batch runs down the block's columns, so that each lane moves just one sample from one vector to the next
// and usually stays in its cell. The kinds then look at the lattice only when some lane has moved on.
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

// The same steps as a point call takes, since at 1e9 another order would round to another place.
SIMD_INLINE void to_cells(double frequency, int dimensions, bool skewed, const Coordinates axes[AXIS_COUNT],
                          Batch batch, double (*restrict cells)[BATCH_SIZE]) {
    int at = 0;
    for (int i = batch.left; i < batch.right; i += SIMD_LANES)
        for (int j = batch.top; j < batch.top + batch.rows; j++) {
            Wide scaled[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
            for (int axis = 0; axis < dimensions; axis++)
                scaled[axis] = scaled_load(axes[axis], i, j, frequency);
#pragma GCC unroll 2
            for (int half = 0; half < 2; half++, at += SIMD_LANES / 2) {
                Doubles sum = scaled[0].halves[half];
#pragma GCC unroll AXIS_COUNT
                for (int axis = 1; axis < dimensions; axis++) sum += scaled[axis].halves[half];
#pragma GCC unroll AXIS_COUNT
                for (int axis = 0; axis < dimensions; axis++) {
                    Doubles own = scaled[axis].halves[half];
                    doubles_store(&cells[axis][at], skewed ? own + sum * simplex_skew(dimensions) : own);
                }
            }
        }
}

static bool fill_batch(const Noise *noise, double stretch, const NoiseBlock *block, Batch batch, bool sloped,
                       float *sums) {
    const NoiseSettings *settings = &noise->settings;
    _Alignas(64) double cells[AXIS_COUNT][BATCH_SIZE];
    CellPlaces places[AXIS_COUNT];
    Coordinates axes[AXIS_COUNT]; // a copy, which the compiler knows that no store changes
    memcpy(axes, block->axes, sizeof axes);
    if (settings->dimensions == 4)
        to_cells(settings->frequency, 4, settings->kind->is_slanted, axes, batch, cells);
    else if (settings->dimensions == 3)
        to_cells(settings->frequency, 3, settings->kind->is_slanted, axes, batch, cells);
    else if (settings->kind->is_slanted)
        to_cells(settings->frequency, 2, true, axes, batch, cells);
    else
        to_cells(settings->frequency, 2, false, axes, batch, cells);

    const KindKernels *kernels = settings->kind->kernels[cpu_level()];
    OctaveBatch *add_octave = sloped ? kernels->sloped : kernels->batch;
    bool finite = true;
    int count = (batch.right - batch.left) * batch.rows;
    for (int k = 0; k < settings->octaves; k++) {
        for (int axis = 0; axis < settings->dimensions; axis++)
            finite &=
                SIMD_NAME(split_coordinates)(noise, stretch, k, axis, cells[axis], count, &places[axis]);
        Tally tally = {sums,
                       k > 0,
                       settings->fold,
                       (float)noise->octaves[k].weight,
                       (float)(1 / noise->bound),
                       octave_slope_weight(noise, k)};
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
