// A noise at any coordinates: a batch of samples at a time, each octave split and then handed to its kind.
#include "noise/points/fused.h"
#include "noise/split.h"
#include "noise/target.h"

enum { BAND_ROWS = 32 };

static bool fill_batch(const Noise *noise, double stretch, const NoiseBlock *block, Batch batch, bool sloped,
                       float *sums) {
    const NoiseSettings *settings = &noise->settings;
    BatchAxis axes[AXIS_COUNT];
    CellPlaces places[AXIS_COUNT];
    bool is_split = settings->kind->is_slanted && settings->octaves == 1 &&
                    SIMD_NAME(batch_gather_places)(noise, block, batch, places);
    if (!is_split) SIMD_NAME(batch_gather)(noise, block, batch, axes);

    const KindKernels *kernels = settings->kind->kernels[cpu_level()];
    OctaveBatch *add_octave = sloped ? kernels->sloped : kernels->batch;
    int count = (batch.right - batch.left) * batch.rows;
    bool is_fused = !sloped && noise_has_rows(noise) && settings->dimensions <= FUSED_MAX_DIMENSIONS;
    bool finite = true;
    Tally tally = {sums, .fold = settings->fold, .per_bound = (float)(1 / noise->bound)};
    for (int k = 0; k < settings->octaves; k++, tally.started = true) {
        tally.weight = (float)noise->octaves[k].weight;
        tally.slope_weight = octave_slope_weight(noise, k);
        bool fetches = block->upcoming && k < block->upcoming->count;
        tally.ahead = fetches ? block->upcoming->lists[k] + batch.left * batch.rows : sums;
        is_fused = is_fused && SIMD_NAME(fused_add_octave)(noise, stretch, k, axes, count, places, &tally);
        if (is_fused) continue;
        for (int axis = 0; !is_split && axis < settings->dimensions; axis++)
            finite &=
                SIMD_NAME(split_coordinates)(noise, stretch, k, axis, axes[axis].cells, count, &places[axis]);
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
