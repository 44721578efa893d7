// A face belongs to its solid block, so of two chunks just one has it.
#include "mesh/solid/faces.h"

#include "image/packing.h"
#include "mesh/solid/sweep.h"

typedef struct {
    SolidJob *job;
    SolidWorker *worker;
    int margin;
    size_t count;
} Finder;

// Adds a face for each bit of a word of samples.
static bool add_faces(Finder *finder, uint64_t bits, int word, int j, int k, Direction facing) {
    SolidWorker *own = finder->worker;
    int margin = finder->margin;
    bits &= first_columns(margin + finder->job->rulers[AXIS_X].cells, word) & ~first_columns(margin, word);
    if (!bits) return true;
    if ((finder->count + 64) * sizeof(BlockFace) > own->items.bytes &&
        !buffer_reserve(&own->items, finder->count + 64, sizeof(BlockFace), &own->error))
        return false;
    BlockFace *faces = own->items.data;
    while (bits)
        faces[finder->count++] =
            (BlockFace){{64 * word + take_lowest_bit(&bits) - margin, j - margin, k - margin}, facing};
    return true;
}

static bool is_in_box(const Finder *finder, int axis, int sample) {
    return sample >= finder->margin && sample < finder->margin + finder->job->rulers[axis].cells;
}

// The faces of a row's blocks towards another row, which is NULL where there is only air.
static bool add_towards(Finder *finder, const Slice *slice, int j, const uint64_t *other, Direction facing) {
    const uint64_t *row = slice_row(slice, j);
    if (other && !slice_row_is_mixed(slice, j)) return true;
    for (int word = 0; word < slice->words; word++) {
        uint64_t bits = row[word] & ~(other ? other[word] : 0);
        if (bits && !add_faces(finder, bits, word, j, slice->k, facing)) return false;
    }
    return true;
}

static bool add_sides(Finder *finder, const Slice *slice) {
    const Ruler *rows = &finder->job->rulers[AXIS_Y];
    if (!is_in_box(finder, AXIS_Z, slice->k)) return true;
    for (int j = finder->margin; j < finder->margin + rows->cells; j++) {
        const uint64_t *row = slice_row(slice, j);
        for (int word = 0; word < slice->words; word++) {
            uint64_t previous = row[word] << 1 | (word > 0 ? row[word - 1] >> 63 : 0);
            uint64_t starts = row[word] & ~previous, ends = row[word] & ~row_next_bits(slice, row, word);
            if ((starts && !add_faces(finder, starts, word, j, slice->k, 2 * AXIS_X)) ||
                (ends && !add_faces(finder, ends, word, j, slice->k, 2 * AXIS_X + 1)))
                return false;
        }
        if (!add_towards(finder, slice, j, j > 0 ? slice_row(slice, j - 1) : NULL, 2 * AXIS_Y) ||
            !add_towards(finder, slice, j, j + 1 < rows->count ? slice_row(slice, j + 1) : NULL,
                         2 * AXIS_Y + 1))
            return false;
    }
    return true;
}

static bool add_towards_slice(Finder *finder, const Slice *slice, const Slice *other, Direction facing) {
    if (!is_in_box(finder, AXIS_Z, slice->k)) return true;
    for (int j = finder->margin; j < finder->margin + finder->job->rulers[AXIS_Y].cells; j++)
        if (!add_towards(finder, slice, j, other ? slice_row(other, j) : NULL, facing)) return false;
    return true;
}

static bool visit(void *context, const Slice *before, const Slice *slice) {
    Finder *finder = context;
    if (!before && slice->k > 0) return true; // the slab before has done it
    bool is_last = slice->k + 1 == finder->job->rulers[AXIS_Z].count;
    return (!before || add_towards_slice(finder, before, slice, 2 * AXIS_Z + 1)) &&
           add_towards_slice(finder, slice, before, 2 * AXIS_Z) && add_sides(finder, slice) &&
           (!is_last || add_towards_slice(finder, slice, NULL, 2 * AXIS_Z + 1));
}

// A block has the colour of its centre, in 8 bits, so that blocks which look alike merge.
static bool paint_faces(const Finder *finder, int worker) {
    SolidWorker *own = finder->worker;
    if (!buffer_reserve(&own->scratch, 1, sizeof(PointBatch), &own->error)) return false;
    PointBatch *batch = own->scratch.data;
    for (size_t first = 0; first < finder->count; first += POINT_BATCH) {
        BlockFace *faces = (BlockFace *)own->items.data + first;
        batch->count = finder->count - first < POINT_BATCH ? (int)(finder->count - first) : POINT_BATCH;
        for (int axis = 0; axis < 3; axis++)
            for (int i = 0; i < batch->count; i++)
                batch->axes[axis][i] =
                    finder->job->rulers[axis].samples[faces[i].block[axis] + finder->margin];
        if (!job_evaluate(finder->job, finder->job->colors, worker, batch)) return false;
        Color colors[POINT_BATCH];
        const float *channels[] = {batch->results[0], batch->results[1], batch->results[2],
                                   batch->results[3]};
        colors_from_channels(channels, batch->count, colors);
        for (int i = 0; i < batch->count; i++)
            faces[i].color = (Color){colors[i].r, colors[i].g, colors[i].b};
    }
    return true;
}

bool faces_of_slab(SolidJob *job, int slab, int worker) {
    Finder finder = {job, &job->workers[worker], ruler_margin(&job->settings)};
    if (!sweep_slab(job, slab, worker, visit, &finder) || (job->colors && !paint_faces(&finder, worker)))
        return false;
    job->pieces[slab].item_count = finder.count;
    return job_keep_piece(&job->pieces[slab], finder.worker, sizeof(BlockFace));
}
