#include "mesh/solid/sweep.h"

#include <string.h>

#include "base/cancel.h"

// There is room for two batches of slices, so that the last of one is still there beside the first of the
// next.
typedef struct {
    SolidJob *job;
    int worker, batch;
    Tiles tiles;
    int columns, rows, words;
    size_t stride, area;
    float *values;
    uint64_t *solid;
} Sweep;

static uint64_t *solid_in(const Sweep *sweep, int slot) {
    return sweep->solid + (size_t)slot * sweep->rows * sweep->words;
}

// The skipped tiles are the same in every slice.
static void fill_skipped(const Sweep *sweep) {
    size_t row_bytes = sweep->words * sizeof(uint64_t);
    for (int j = 0; j < sweep->rows; j++) {
        uint64_t *row = sweep->solid + (size_t)j * sweep->words;
        if (j % TILE_ROWS > 0) {
            memcpy(row, row - sweep->words, row_bytes);
            continue;
        }
        memset(row, 0, row_bytes);
        for (int i = 0; i < sweep->tiles.across; i++)
            if (sweep->tiles.states[j / TILE_ROWS * sweep->tiles.across + i] == TILE_SOLID)
                memset((uint8_t *)row + i * TILE_COLUMNS / 8, 0xff, TILE_COLUMNS / 8);
        for (int word = 0; word < sweep->words; word++) row[word] &= first_columns(sweep->columns, word);
    }
    for (int slot = 1; slot < 2 * sweep->batch; slot++)
        memcpy(solid_in(sweep, slot), sweep->solid, sweep->rows * row_bytes);
}

static bool sample_patch(const Sweep *sweep, Patch patch, int k, int count, int slot) {
    const SolidJob *job = sweep->job;
    Slab slab = {{patch.right - patch.left, patch.bottom - patch.top, count},
                 {job->rulers[AXIS_X].samples + patch.left, job->rulers[AXIS_Y].samples + patch.top,
                  job->rulers[AXIS_Z].samples + k},
                 job->settings.w};
    float *values = sweep->values + slot * sweep->area + patch.top * sweep->stride + patch.left;
    if (!evaluate_slab(job->on_lattice, sweep->worker, &slab,
                       &(SlabResults){values, sweep->stride, sweep->area}, job->settings.caller))
        return false;
    for (int i = 0; i < count; i++) {
        uint8_t *bits = (uint8_t *)(solid_in(sweep, slot + i) + (size_t)patch.top * sweep->words);
        CPU_PICK(find_signs)
        (values + i * sweep->area, sweep->stride, slab.size[0], slab.size[1], bits + patch.left / 8,
         sweep->words * sizeof(uint64_t));
    }
    return true;
}

static bool start_sweep(Sweep *sweep, int first, int last) {
    SolidWorker *own = &sweep->job->workers[sweep->worker];
    sweep->columns = sweep->job->rulers[AXIS_X].count;
    sweep->rows = sweep->job->rulers[AXIS_Y].count;
    sweep->words = sweep->columns / 64 + 1;
    sweep->stride = (size_t)(sweep->columns + SIGN_GRAIN - 1) / SIGN_GRAIN * SIGN_GRAIN;
    sweep->area = sweep->stride * sweep->rows;
    sweep->batch = sweep->job->slices_at_once;
    size_t slots = (size_t)2 * sweep->batch;
    if (!buffer_reserve(&own->values, slots * sweep->area, sizeof(float), &own->error) ||
        !buffer_reserve(&own->signs, slots * sweep->rows * sweep->words, sizeof(uint64_t), &own->error) ||
        !tiles_survey(&sweep->tiles, sweep->job, own, first, last))
        return false;
    sweep->values = own->values.data;
    sweep->solid = own->signs.data;
    fill_skipped(sweep);
    return true;
}

bool sweep_slab(SolidJob *job, int slab, int worker, SliceVisitor *visit, void *context) {
    int first = slab * job->slab_layers;
    int last = slab + 1 < job->slab_count ? first + job->slab_layers : job->rulers[AXIS_Z].count - 1;
    Sweep sweep = {job, worker};
    if (!start_sweep(&sweep, first, last)) return false;
    Slice before = {0};
    for (int k = first, slot = 0; k <= last; slot = sweep.batch - slot) {
        int count = last + 1 - k < sweep.batch ? last + 1 - k : sweep.batch;
        for (int i = 0; i < sweep.tiles.patch_count; i++)
            if (!sample_patch(&sweep, sweep.tiles.patches[i], k, count, slot)) break;
        if (!cancel_poll(&job->workers[worker].error)) return false;
        for (int i = slot; i < slot + count; i++, k++) {
            Slice slice = {
                k,           sweep.values + i * sweep.area, sweep.stride, solid_in(&sweep, i), sweep.words,
                &sweep.tiles};
            if (!visit(context, k > first ? &before : NULL, &slice)) return false;
            before = slice;
        }
    }
    return true;
}
