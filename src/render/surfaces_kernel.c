// Finds what each sample of a tile sees, see-through layers first, and hands the fragments to be shaded one
// piece at a time. The order in which a pixel's fragments are added does not depend on the vector width.
#include "render/frame.h"
#include "render/quads.h"

enum { MOST_LAYERS = 16 };

static void fill_words(void *words, int count, Ints value) {
    for (int i = 0; i < count; i += SIMD_LANES) ints_store((int32_t *)words + i, value);
}

SIMD_INLINE void fragments_add(Fragments *list, int *count, Ints ids, Ints keys, unsigned lanes) {
    if (!lanes) return;
    ints_pack(list->ids + *count, ids, lanes);
    ints_pack(list->keys + *count, keys, lanes);
    *count += __builtin_popcount(lanes);
}

// A triangle's fragment is listed at the first sample that sees it.
static void list_fragments(Fragments *list, const Visibility *seen) {
    int count = 0;
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += SIMD_LANES) {
        Quads q = quads_load_packed(seen->ids + 4 * (size_t)pixel);
        Ints a = (Ints)q.x, b = (Ints)q.y, c = (Ints)q.z, d = (Ints)q.w, key = 16 * (pixel + ints_lane_numbers());
        Ints ab = a == b, ac = a == c, ad = a == d;
        fragments_add(list, &count, a, key | 1 | (ab & 2) | (ac & 4) | (ad & 8), mask_bits(~a));
        if (mask_bits(ab & ac & ad) == ALL_LANES) continue;
        Ints bc = b == c, bd = b == d, cd = c == d;
        fragments_add(list, &count, b, key | 2 | (bc & 4) | (bd & 8), mask_bits(~(b | ab)));
        fragments_add(list, &count, c, key | 4 | (cd & 8), mask_bits(~(c | ac | bc)));
        fragments_add(list, &count, d, key | 8, mask_bits(~(d | ad | bd | cd)));
    }
    list->count = count;
}

static int32_t lowest_id(Fragments *list) {
    Ints lowest = ints_splat(INT32_MAX);
    ints_store(list->ids + list->count, lowest);
    for (int i = 0; i < list->count; i += SIMD_LANES) lowest = ints_least(lowest, ints_load(list->ids + i));
    int32_t id = INT32_MAX;
    for (int lane = 0; lane < SIMD_LANES; lane++) id = lowest[lane] < id ? lowest[lane] : id;
    return id;
}

static const Piece *piece_of(const Pass *pass, int32_t id) {
    const Piece *piece = pass->pieces;
    for (int count = pass->piece_count; count > 1; count -= count / 2)
        if (piece[count / 2].draw->first_id <= id) piece += count / 2;
    return piece;
}

// Moves the fragments whose ids are below `end` to the batch, and pads that with copies of its last one.
static void take_batch(Fragments *waiting, Fragments *batch, int32_t end) {
    int left = 0, taken = 0;
    for (int i = 0; i < waiting->count; i += SIMD_LANES) {
        Ints ids = ints_load(waiting->ids + i), keys = ints_load(waiting->keys + i);
        unsigned real = mask_bits(ints_lane_numbers() < waiting->count - i), ours = mask_bits(ids < end);
        fragments_add(batch, &taken, ids, keys, real & ours);
        fragments_add(waiting, &left, ids, keys, real & ~ours);
    }
    waiting->count = left;
    batch->count = taken;
    ints_store(batch->ids + taken, ints_splat(batch->ids[taken - 1]));
    ints_store(batch->keys + taken, ints_splat(batch->keys[taken - 1]));
}

// False if no sample sees anything.
static bool shade_visible(const Frame *frame, Tile *tile, const Visibility *seen) {
    list_fragments(&tile->waiting, seen);
    if (tile->waiting.count == 0) return false;
    if (!tile->has_surfaces) fill_words(tile->sums, 4 * TILE_PIXELS, ints_splat(0));
    if (!tile->has_layers && seen != &tile->opaque) {
        fill_words(tile->clearness, TILE_SAMPLES, (Ints)floats_splat(1));
        tile->has_layers = true;
    }
    tile->has_surfaces = true;
    while (tile->waiting.count > 0) {
        const Piece *piece = piece_of(frame->pass, lowest_id(&tile->waiting));
        take_batch(&tile->waiting, &tile->batch, piece->draw->first_id + piece->mesh->triangle_count);
        SIMD_NAME(shade_batch)(frame, tile, piece, seen);
    }
    return true;
}

// Depth peeling (Everitt, 2001): each round finds the nearest surface behind those of the round before.
static void peel_layers(const Frame *frame, Tile *tile, Bin bin) {
    const float *ceiling = NULL;
    for (int round = 0; round < MOST_LAYERS; round++) {
        Visibility *layer = &tile->layers[round % 2];
        memcpy(layer->nearness, tile->opaque.nearness, sizeof layer->nearness);
        fill_words(layer->ids, TILE_SAMPLES, ints_splat(NO_TRIANGLE));
        SIMD_NAME(raster_surfaces)(frame->pass, bin, &(SurfaceTarget){layer, ceiling});
        if (!shade_visible(frame, tile, layer)) return;
        ceiling = layer->nearness;
    }
}

void SIMD_NAME(draw_surfaces)(const Frame *frame, Tile *tile, int index) {
    const Pass *pass = frame->pass;
    Bin opaque = bins_get(&pass->bins, index), layers = opaque;
    tile->has_surfaces = tile->has_layers = false;
    if (opaque.begin == opaque.end) return;
    while (opaque.end > opaque.begin && !pass->pieces[opaque.end[-1].item].draw->opaque) opaque.end--;
    layers.begin = opaque.end;

    fill_words(tile->opaque.nearness, TILE_SAMPLES, (Ints)floats_splat(NEARNESS_OF_NOTHING));
    fill_words(tile->opaque.ids, TILE_SAMPLES, ints_splat(NO_TRIANGLE));
    SIMD_NAME(raster_surfaces)(pass, opaque, &(SurfaceTarget){&tile->opaque});
    if (layers.begin < layers.end) peel_layers(frame, tile, layers);
    shade_visible(frame, tile, &tile->opaque);
}
