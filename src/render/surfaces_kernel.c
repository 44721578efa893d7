// Finds what each sample of a tile sees, see-through layers first, and hands the fragments to be shaded one
// piece at a time. The order in which a pixel's fragments are added does not depend on the vector width.
#include "base/limits.h"
#include "render/frame.h"
#include "render/quads.h"

enum { MOST_LAYERS = 16 };

static void fill_words(void *words, int count, Ints value) {
    for (int i = 0; i < count; i += SIMD_LANES) ints_store((int32_t *)words + i, value);
}

SIMD_INLINE void fragments_add(Fragments *list, int *count, Ints triangles, Ints keys, Ints wanted) {
    unsigned lanes = mask_bits(wanted);
    ints_pack(list->triangles + *count, triangles, lanes);
    ints_pack(list->keys + *count, keys, lanes);
    *count += __builtin_popcount(lanes);
}

SIMD_INLINE Ints has_vertex(Quads triangle, Floats vertex) {
    return ((Ints)triangle.x == (Ints)vertex) | ((Ints)triangle.y == (Ints)vertex) | ((Ints)triangle.z == (Ints)vertex);
}

// Triangles that share a vertex agree in normal and colour there, so within one pixel they can be shaded as one
// (Fatahalian and others, 2010). A sharp edge or a seam has separate vertices, and keeps its samples apart.
SIMD_INLINE void merge_neighbours(const Mesh *mesh, Ints triangles[4]) {
    Quads corners[4];
    for (int i = 0; i < 4; i++) corners[i] = quads_gather_at(mesh->indices, (Ints)(3 * (Uints)ints_greatest(triangles[i], ints_splat(0))));
    Ints leads[4];
    for (int i = 0; i < 4; i++) leads[i] = triangles[i] >= 0;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
#pragma GCC unroll 3
        for (int j = i + 1; j < 4; j++) {
            Ints joins = leads[i] & leads[j] & (has_vertex(corners[i], corners[j].x) | has_vertex(corners[i], corners[j].y) | has_vertex(corners[i], corners[j].z));
            triangles[j] = ints_select(joins, triangles[i], triangles[j]);
            leads[j] &= ~joins;
        }
    }
}

// Each sample has a triangle of the piece, or -1. A fragment is listed at the first sample that sees it.
SIMD_INLINE void list_pixels(Fragments *list, int *count, const Piece *piece, Ints key, Ints t[4]) {
    if (mask_bits((t[0] == t[1]) & (t[0] == t[2]) & (t[0] == t[3])) == ALL_LANES) {
        fragments_add(list, count, t[0], key | 15, ~t[0]);
        return;
    }
    const SceneObject *object = piece->draw->object;
    if (!object->material.flat && !object->material.two_sided && !(object->wireframe.width > 0)) merge_neighbours(piece->mesh, t);
    Ints ab = t[0] == t[1], ac = t[0] == t[2], ad = t[0] == t[3], bc = t[1] == t[2], bd = t[1] == t[3], cd = t[2] == t[3];
    fragments_add(list, count, t[0], key | 1 | (ab & 2) | (ac & 4) | (ad & 8), ~t[0]);
    fragments_add(list, count, t[1], key | 2 | (bc & 4) | (bd & 8), ~(t[1] | ab));
    fragments_add(list, count, t[2], key | 4 | (cd & 8), ~(t[2] | ac | bc));
    fragments_add(list, count, t[3], key | 8, ~(t[3] | ad | bd | cd));
}

// For each pixel, the lowest id that is still to be shaded, or DONE.
typedef struct {
    Ints pixels[TILE_PIXELS / SIMD_LANES];
} Pending;

enum { DONE = INT32_MAX };

// Clearing the sign turns NO_TRIANGLE into DONE.
SIMD_INLINE void load_ids(const Visibility *seen, int vector, Ints ids[4]) {
    Quads q = quads_load_packed(seen->ids + (size_t)4 * SIMD_LANES * vector);
    ids[0] = (Ints)q.x & DONE, ids[1] = (Ints)q.y & DONE, ids[2] = (Ints)q.z & DONE, ids[3] = (Ints)q.w & DONE;
}

static int32_t lowest_pending(const Pending *pending) {
    Ints lowest = ints_splat(DONE);
    for (int i = 0; i < COUNT_OF(pending->pixels); i++) lowest = ints_least(lowest, pending->pixels[i]);
    int32_t id = DONE;
    for (int lane = 0; lane < SIMD_LANES; lane++) id = lowest[lane] < id ? lowest[lane] : id;
    return id;
}

static void list_fragments(Fragments *list, const Piece *piece, const Visibility *seen, Pending *pending) {
    int32_t first = piece->draw->first_id, end = first + piece->mesh->triangle_count;
    int count = 0;
    for (int i = 0; i < COUNT_OF(pending->pixels); i++) {
        if (!mask_bits(pending->pixels[i] < end)) continue;
        Ints ids[4], triangles[4], next = ints_splat(DONE);
        load_ids(seen, i, ids);
        for (int sample = 0; sample < 4; sample++) {
            Ints later = ids[sample] >= end;
            triangles[sample] = ints_greatest(ids[sample] - first, ints_splat(-1)) | later;
            next = ints_select(later, ints_least(next, ids[sample]), next);
        }
        pending->pixels[i] = next;
        list_pixels(list, &count, piece, 16 * (i * SIMD_LANES + ints_lane_numbers()), triangles);
    }
    list->count = count;
    ints_store(list->triangles + count, ints_splat(list->triangles[count - 1]));
    ints_store(list->keys + count, ints_splat(list->keys[count - 1]));
}

static const Piece *piece_of(const Pass *pass, int32_t id) {
    const Piece *piece = pass->pieces;
    for (int count = pass->piece_count; count > 1; count -= count / 2)
        if (piece[count / 2].draw->first_id <= id) piece += count / 2;
    return piece;
}

// False if no sample sees anything.
static bool shade_visible(const Frame *frame, Tile *tile, const Visibility *seen) {
    Pending pending;
    for (int i = 0; i < COUNT_OF(pending.pixels); i++) {
        Ints ids[4];
        load_ids(seen, i, ids);
        pending.pixels[i] = ints_least(ints_least(ids[0], ids[1]), ints_least(ids[2], ids[3]));
    }
    int32_t id = lowest_pending(&pending);
    if (id == DONE) return false;
    if (!tile->has_surfaces) fill_words(tile->sums, 4 * TILE_PIXELS, ints_splat(0));
    if (!tile->has_layers && seen != &tile->opaque) {
        fill_words(tile->clearness, TILE_SAMPLES, (Ints)floats_splat(1));
        tile->has_layers = true;
    }
    tile->has_surfaces = true;
    for (; id != DONE; id = lowest_pending(&pending)) {
        const Piece *piece = piece_of(frame->pass, id);
        list_fragments(&tile->fragments, piece, seen, &pending);
        SIMD_NAME(shade_fragments)(frame, tile, piece, seen);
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
        bool overlapped = SIMD_NAME(raster_layer)(frame->pass, bin, layer, ceiling);
        if (!shade_visible(frame, tile, layer) || !overlapped) return;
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
    SIMD_NAME(raster_surfaces)(pass, opaque, &tile->opaque);
    if (layers.begin < layers.end) peel_layers(frame, tile, layers);
    shade_visible(frame, tile, &tile->opaque);
}
