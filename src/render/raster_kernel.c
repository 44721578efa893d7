// Sets up a vector of triangles at a time, then steps exact integer edge functions over each (Pineda, 1988).
// Positions inside a tile are in eighths of a pixel, the grid that all samples lie on.
#include "render/raster.h"
#include "render/triangles.h"

enum { EIGHTH_SHIFT = SUBPIXEL_BITS - 3, EIGHTH = 1 << EIGHTH_SHIFT };

typedef enum { TO_SURFACES, TO_LAYER, TO_DEPTHS, TO_CROSSINGS } Operation;

typedef struct {
    Ints per_x, per_y, at_corner; // a sample is inside where the sum is not negative
} Edges;

typedef struct {
    Edges edges[3];
    Floats per_x, per_y, at_corner; // nearness
    Extents extents;
    Ints clockwise;
} Setup;

// Where each lane's sample lies from the top left of the vector's first pixel.
typedef struct {
    Ints x, y;
} Pattern;

SIMD_INLINE Edges set_up_edges(const Corners *from, const Corners *to, Ints clockwise, PixelBox tile) {
    Ints per_x = ((to->y - from->y) ^ clockwise) - clockwise, per_y = ((from->x - to->x) ^ clockwise) - clockwise;
    Ints x = tile.left * (1 << SUBPIXEL_BITS) - from->x, y = tile.top * (1 << SUBPIXEL_BITS) - from->y;
    // A sample exactly on an edge belongs to the triangle only if that is a top or a left edge.
    Ints disowned = (per_x < 0) | ((per_x == 0) & (per_y < 0));
    Ints fraction = (per_x * (x & (EIGHTH - 1)) + per_y * (y & (EIGHTH - 1)) + disowned) >> EIGHTH_SHIFT;
    Floats estimate;
    Ints fits;
    Ints whole = sum_of_products(per_x, x >> EIGHTH_SHIFT, per_y, y >> EIGHTH_SHIFT, &estimate, &fits);
    Ints far_off = ints_select(estimate < 0, ints_splat(-(1 << 30)), ints_splat(1 << 30));
    return (Edges){per_x, per_y, ints_select(fits, whole, far_off) + fraction};
}

// Whether any corner of the extents is on the inner side.
SIMD_INLINE Ints edge_admits(const Edges *edge, const Extents *e) {
    Uints x = (Uints)ints_select(edge->per_x > 0, e->right + 1, e->left);
    Uints y = (Uints)ints_select(edge->per_y > 0, e->bottom + 1, e->top);
    return (Ints)((Uints)edge->at_corner + 8 * ((Uints)edge->per_x * x + (Uints)edge->per_y * y)) >= 0;
}

// Returns a bit for each triangle that is worth drawing.
SIMD_INLINE unsigned set_up(Setup *setup, const Triangles *t, const Piece *piece, int samples, PixelBox tile) {
    Floats area = triangles_area(t);
    setup->clockwise = area > 0;
    setup->edges[0] = set_up_edges(&t->a, &t->b, setup->clockwise, tile);
    setup->edges[1] = set_up_edges(&t->b, &t->c, setup->clockwise, tile);
    setup->edges[2] = set_up_edges(&t->c, &t->a, setup->clockwise, tile);

    Floats to_b = t->b.nearness - t->a.nearness, to_c = t->c.nearness - t->a.nearness, scale = EIGHTH / area;
    setup->per_x = (to_b * floats_from_ints(t->c.y - t->a.y) - to_c * floats_from_ints(t->b.y - t->a.y)) * scale;
    setup->per_y = (to_c * floats_from_ints(t->b.x - t->a.x) - to_b * floats_from_ints(t->c.x - t->a.x)) * scale;
    Floats x = floats_from_ints(tile.left * (1 << SUBPIXEL_BITS) - t->a.x);
    Floats y = floats_from_ints(tile.top * (1 << SUBPIXEL_BITS) - t->a.y);
    setup->at_corner = t->a.nearness + (setup->per_x * x + setup->per_y * y) * (1.0f / EIGHTH);

    Extents e;
    Ints touches = triangles_extents(t, samples, tile, &e);
    setup->extents = (Extents){e.left - tile.left, e.top - tile.top, e.right - tile.left, e.bottom - tile.top};
    for (int i = 0; i < 3; i++) touches &= edge_admits(&setup->edges[i], &setup->extents);
    return mask_bits(touches & area_is_kept(area, piece));
}

static void count_crossings(const CrossingTarget *target, int sample, unsigned bits, const float *nearness, int sign) {
    for (; bits; bits &= bits - 1) {
        int lane = __builtin_ctz(bits), level = (int)(clamp_between(nearness[lane], 1, target->layers - 1) * CROSSING_UNIT);
        int32_t *counter = target->counters + level / CROSSING_UNIT * TILE_PIXELS + (sample + lane) / 4;
        counter[0] += sign * (level % CROSSING_UNIT);
        counter[-TILE_PIXELS] += sign * (CROSSING_UNIT - level % CROSSING_UNIT);
    }
}

// Stores a sample where `signs` is not negative and it is nearer than what is there. `ids` may be NULL.
SIMD_INLINE void keep_nearer(float *stored, int32_t *ids, Ints signs, Floats nearness, int32_t id) {
    Floats before = floats_load(stored);
#if SIMD_LANES == 16
    __mmask16 inside = _mm512_cmpge_epi32_mask((__m512i)signs, _mm512_setzero_si512());
    __mmask16 wins = _mm512_mask_cmp_ps_mask(inside, nearness, before, _CMP_GT_OQ);
    floats_store(stored, _mm512_mask_blend_ps(wins, before, nearness));
    if (ids) _mm512_mask_storeu_epi32(ids, wins, _mm512_set1_epi32(id));
#else
    Ints wins = (signs >= 0) & (nearness > before);
    floats_store(stored, floats_select(wins, nearness, before));
    if (ids) ints_store(ids, ints_select(wins, ints_splat(id), ints_load(ids)));
#endif
}

// A copy of whichever target is in use, which the compiler can keep in registers.
typedef struct {
    SurfaceTarget surfaces;
    float *depths;
    CrossingTarget crossings;
} Target;

SIMD_INLINE void fill(Operation operation, Target target, const Setup *s, int lane, Pattern pattern, int32_t id,
                      bool mirrored) {
    const int step = operation == TO_DEPTHS ? SIMD_LANES : SIMD_LANES / 4; // in pixels
    int left = s->extents.left[lane] & -step, right = s->extents.right[lane];
    int top = s->extents.top[lane], bottom = s->extents.bottom[lane];
    for (int column = left; column <= right; column += step) {
        Ints x = pattern.x + 8 * column, y = pattern.y + 8 * top, sums[3], down[3];
        for (int i = 0; i < 3; i++) {
            sums[i] = s->edges[i].at_corner[lane] + s->edges[i].per_x[lane] * x + s->edges[i].per_y[lane] * y;
            down[i] = ints_splat(s->edges[i].per_y[lane]) * 8;
        }
        Floats at_top = s->at_corner[lane] + s->per_x[lane] * floats_from_ints(x), below = floats_from_ints(y);
        Floats per_y = floats_splat(s->per_y[lane]);
        for (int row = top; row <= bottom; row++) {
            Ints signs = sums[0] | sums[1] | sums[2];
            Floats nearness = at_top + per_y * below;
            int sample = 4 * (row * TILE_SIDE + column);
            if (operation == TO_LAYER) signs |= nearness >= floats_load(target.surfaces.ceiling + sample);
            if (operation == TO_DEPTHS) {
                keep_nearer(target.depths + row * TILE_SIDE + column, NULL, signs, nearness, 0);
            } else if (operation == TO_CROSSINGS) {
                unsigned bits = mask_bits(~signs);
                float values[SIMD_LANES];
                floats_store(values, nearness);
                if (bits)
                    count_crossings(&target.crossings, sample, bits, values, (s->clockwise[lane] != 0) == mirrored ? 1 : -1);
            } else {
                Visibility *seen = target.surfaces.visibility;
                keep_nearer(seen->nearness + sample, seen->ids + sample, signs, nearness, id);
            }
            for (int i = 0; i < 3; i++) sums[i] += down[i];
            below += 8;
        }
    }
}

static Corners corners_splat(ScreenVertex v) {
    return (Corners){ints_splat(v.x), ints_splat(v.y), floats_splat(v.nearness), ints_splat(0)};
}

// Sets up one triangle of a polygon's fan, in every lane.
static bool set_up_part(Setup *setup, const ScreenVertex *polygon, int part, const Piece *piece, int samples,
                        PixelBox tile) {
    Triangles t = {corners_splat(polygon[0]), corners_splat(polygon[part + 1]), corners_splat(polygon[part + 2])};
    return set_up(setup, &t, piece, samples, tile) != 0;
}

SIMD_INLINE Pattern pattern_for(Operation operation, int samples) {
    static const int32_t across[] = SAMPLE_X, down[] = SAMPLE_Y;
    Pattern pattern;
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        pattern.x[lane] = 8 * (operation == TO_DEPTHS ? lane : lane / 4) + (samples == 4 ? across[lane % 4] : 4);
        pattern.y[lane] = samples == 4 ? down[lane % 4] : 4;
    }
    return pattern;
}

SIMD_INLINE void raster(Operation operation, const Pass *pass, Bin bin, Target target) {
    if (bin.begin == bin.end) return;
    int samples = pass->view.samples;
    PixelBox tile = tile_box(&pass->bins, bin.begin->tile);
    Pattern pattern = samples == 4 ? pattern_for(operation, 4) : pattern_for(operation, 1);
    for (const BinEntry *entry = bin.begin; entry < bin.end; entry++) {
        const Piece *piece = &pass->pieces[entry->item];
        Triangles t = triangles_load(piece, entry->first);
        unsigned clipped = entry->mask & mask_bits(((t.a.flags | t.b.flags | t.c.flags) & NEEDS_CLIP) != 0);
        Setup setup;
        unsigned lanes = (entry->mask & set_up(&setup, &t, piece, samples, tile)) | clipped;
        int32_t first_id = piece->draw->first_id + entry->first;
        // In order, clipped or not, so that ties in depth fall the same way at every vector width.
        for (; lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            if (!(clipped >> lane & 1)) {
                fill(operation, target, &setup, lane, pattern, first_id + lane, piece->mirrored);
                continue;
            }
            ScreenVertex polygon[CLIP_MAX_VERTICES];
            int parts = clip_triangle(&pass->view, piece, entry->first + lane, polygon) - 2;
            for (int part = 0; part < parts; part++) {
                Setup own;
                if (set_up_part(&own, polygon, part, piece, samples, tile))
                    fill(operation, target, &own, 0, pattern, first_id + lane, piece->mirrored);
            }
        }
    }
}

void SIMD_NAME(raster_surfaces)(const Pass *pass, Bin bin, const SurfaceTarget *target) {
    if (target->ceiling)
        raster(TO_LAYER, pass, bin, (Target){.surfaces = *target});
    else
        raster(TO_SURFACES, pass, bin, (Target){.surfaces = *target});
}

void SIMD_NAME(raster_depths)(const Pass *pass, Bin bin, float *depths) {
    raster(TO_DEPTHS, pass, bin, (Target){.depths = depths});
}

void SIMD_NAME(raster_crossings)(const Pass *pass, Bin bin, const CrossingTarget *target) {
    raster(TO_CROSSINGS, pass, bin, (Target){.crossings = *target});
}
