// Colours fragments by their material and the light, and adds them to their pixels.
#include "render/interpolate.h"
#include "render/lighting.h"

// For each set of samples that a key's low bits can name: how many there are, and their middle in eighths of
// a pixel. Shading there never strays outside the triangle.
static const float SAMPLE_COUNTS[16] = {1, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
static const float MIDDLE_X[16] = {4, 3, 7, 5, 1, 2, 4, 11 / 3.0f, 5, 4, 6, 5, 3, 3, 13 / 3.0f, 4};
static const float MIDDLE_Y[16] = {4, 1, 3, 2, 5, 3, 4, 3, 7, 4, 5, 11 / 3.0f, 6, 13 / 3.0f, 5, 4};

// Some fragments of one piece, and what each stage has found out about them.
typedef struct {
    Probes probes;
    Vertices vertices[BATCH_VECTORS];
    Corners faces[BATCH_VECTORS];
    Vec3s planes[BATCH_VECTORS], sight[BATCH_VECTORS], albedo[BATCH_VECTORS];
    Shares at[BATCH_VECTORS], per_x[BATCH_VECTORS],
        per_y[BATCH_VECTORS]; // the rates only for a texture or a wireframe
    const int32_t *keys;
} Batch;

// The colour has the opacity multiplied in.
typedef struct {
    Vec3s color;
    Floats opacity;
} Paint;

SIMD_INLINE Ints keys_of(const Batch *b, int i) { return ints_load(b->keys + (size_t)i * SIMD_LANES); }
SIMD_INLINE Floats middle_of(const float table[16], Ints keys) {
    return floats_of_16(table, (Uints)keys) * 0.125f;
}

SIMD_INLINE Rays rays_of(const Frame *frame, const Tile *tile, Ints keys, Ints samples) {
    Ints column = tile->box.left + (keys >> KEY_PIXEL & (TILE_SIDE - 1)),
         row = tile->box.top + (keys >> (KEY_PIXEL + TILE_SHIFT) & (TILE_SIDE - 1));
    return rays_at(frame, floats_from_ints(column) + middle_of(MIDDLE_X, samples),
                   floats_from_ints(row) + middle_of(MIDDLE_Y, samples));
}

static void locate(Batch *b, const Frame *frame, const Tile *tile, const Piece *piece, int first) {
    const FloatRow *rows = piece->draw->to_anchor;
    int vectors = b->probes.vectors;
    for (int i = 0; i < vectors; i++)
        vertices_load(&b->vertices[i], piece->mesh,
                      tile->fragments.triangles + first + (size_t)i * SIMD_LANES);
    for (int i = 0; i < vectors; i++) {
        Corners own = corners_load(&b->vertices[i], piece->mesh->positions, 3);
        b->faces[i] =
            (Corners){rows_move(rows, own.first), rows_turn(rows, own.to_b), rows_turn(rows, own.to_c)};
    }
    for (int i = 0; i < vectors; i++) {
        const Corners *face = &b->faces[i];
        Ints keys = keys_of(b, i), own = keys >> KEY_OWN;
        Rays rays = rays_of(frame, tile, keys, own);
        b->sight[i] = rays.direction;
        b->planes[i] = vec3s_cross(face->to_b, face->to_c);
        b->at[i] =
            shares_near(shares_seen(face, b->planes[i], vec3s_sub(rays.origin, face->first), rays.direction));
        if (!mask_bits(own != (keys & 15))) continue;
        rays = rays_of(frame, tile, keys, keys);
        b->at[i] = shares_towards(
            b->at[i], shares_seen(face, b->planes[i], vec3s_sub(rays.origin, face->first), rays.direction),
            own != (keys & 15));
    }
    for (int i = 0; i < vectors; i++) b->probes.position[i] = corners_blend(&b->faces[i], b->at[i]);
}

// From one pixel to the next, a point of the surface moves as its ray does at that depth.
static void find_rates(Batch *b, const Frame *frame) {
    for (int i = 0; i < b->probes.vectors; i++) {
        Vec3s sight = b->sight[i],
              from_eye = vec3s_sub(b->probes.position[i], vec3s_splat(frame->origin.at_corner));
        Floats depth = vec3s_dot(from_eye, sight) / vec3s_dot(sight, sight);
        Vec3s across =
            vec3s_step(vec3s_splat(frame->origin.per_x), vec3s_splat(frame->direction.per_x), depth);
        Vec3s down = vec3s_step(vec3s_splat(frame->origin.per_y), vec3s_splat(frame->direction.per_y), depth);
        b->per_x[i] = shares_seen(&b->faces[i], b->planes[i], across, sight);
        b->per_y[i] = shares_seen(&b->faces[i], b->planes[i], down, sight);
    }
}

SIMD_INLINE Vec3s blend_of(const Batch *b, int i, const void *table, int words) {
    Corners corners = corners_load(&b->vertices[i], table, words);
    return corners_blend(&corners, b->at[i]);
}

static void find_albedo(Batch *b, const Piece *piece) {
    const Draw *draw = piece->draw;
    Vec3s color = vec3s_splat(vec3_scale(draw->color, draw->opacity));
    for (int i = 0; i < b->probes.vectors; i++)
        b->albedo[i] = piece->mesh->colors ? vec3s_mul(color, blend_of(b, i, piece->mesh->colors, 3)) : color;
    if (!draw->texture) return;
    Footprints footprints[BATCH_VECTORS];
    for (int i = 0; i < b->probes.vectors; i++) {
        Corners uv = corners_load(&b->vertices[i], piece->mesh->texcoords, 2);
        Vec3s at = corners_blend(&uv, b->at[i]), per_x = corners_change(&uv, b->per_x[i]),
              per_y = corners_change(&uv, b->per_y[i]);
        footprints[i] = (Footprints){{at.x, at.y}, {per_x.x, per_x.y}, {per_y.x, per_y.y}};
    }
    for (int i = 0; i < b->probes.vectors; i++)
        b->albedo[i] =
            vec3s_mul(b->albedo[i],
                      SIMD_NAME(texture_color)(draw->texture, draw->object->material.wrap, &footprints[i]));
}

static void find_light(Batch *b, const Frame *frame, const Piece *piece) {
    const Material *material = &piece->draw->object->material;
    Probes *p = &b->probes;
    Floats side = floats_splat(piece->mirrored ? -1 : 1);
    for (int i = 0; i < p->vectors; i++)
        p->normal[i] = material->flat
                           ? vec3s_scale(b->planes[i], side)
                           : rows_turn(piece->draw->turn_normal, blend_of(b, i, piece->mesh->normals, 3));
    for (int i = 0; i < p->vectors && material->two_sided; i++) {
        Ints back = vec3s_dot(b->planes[i], b->sight[i]) * side > 0;
        p->normal[i] = vec3s_scale(p->normal[i], floats_select(back, floats_splat(-1), floats_splat(1)));
    }
    for (int i = 0; i < p->vectors; i++) p->normal[i] = vec3s_unit(p->normal[i]);
    SIMD_NAME(probe_sun)(frame, p);
    SIMD_NAME(probe_sky)(frame, p);
    for (int i = 0; i < p->vectors && piece->mesh->occlusion; i++)
        p->open[i] *= blend_of(b, i, piece->mesh->occlusion, 1).x;
}

// The sum of four values for each pixel, over the samples that the keys name.
SIMD_INLINE Floats sum_samples(Quads values, Ints keys) {
    return (floats_where((keys & 1) != 0, values.x) + floats_where((keys & 2) != 0, values.y)) +
           (floats_where((keys & 4) != 0, values.z) + floats_where((keys & 8) != 0, values.w));
}

SIMD_INLINE Quads samples_of(const float *table, Ints keys) {
    return quads_gather_at(table, keys >> (KEY_PIXEL - 2) & (TILE_SAMPLES - 4));
}

// How much of what lies behind a liquid is lost in it.
SIMD_INLINE Floats murk_of(Ints keys, Vec3s sight, const Frame *frame, const Tile *tile,
                           const Visibility *seen, float clarity) {
    Floats share = 1 / floats_of_16(SAMPLE_COUNTS, (Uints)keys);
    Floats surface = sum_samples(samples_of(seen->nearness, keys), keys) * share;
    Floats bed = sum_samples(samples_of(tile->opaque.nearness, keys), keys) * share;
    Floats depth =
        frame->orthographic ? surface - bed : 1 / floats_max(bed, floats_splat(1e-30f)) - 1 / surface;
    Floats x = floats_clamp(depth * floats_sqrt(vec3s_dot(sight, sight)) / clarity, 0, 100);
    return 1 - 1 / (1 + x * (1 + x * (0.5f + x * (1.0f / 6 + x * (1.0f / 20))))); // 1 - exp(-x)
}

SIMD_INLINE Paint paint_over(Paint under, Vec3s color, Floats opacity) {
    return (Paint){vec3s_mix(under.color, color, opacity),
                   floats_mix(under.opacity, floats_splat(1), opacity)};
}

SIMD_INLINE Paint light_paint(Paint paint, const Batch *b, int i, const Frame *frame, float gloss) {
    Vec3s normal = b->probes.normal[i];
    Exposure exposure = {b->probes.sun[i], b->probes.open[i]};
    paint.color = vec3s_mul(paint.color, diffuse_light(frame, normal.y, exposure));
    if (gloss == 0) return paint;
    Floats mirrored;
    Vec3s to_eye = vec3s_unit(vec3s_scale(b->sight[i], floats_splat(-1)));
    Vec3s reflected = reflected_light(frame, gloss, normal, to_eye, exposure, &mirrored);
    paint = paint_over(paint, (Vec3s){0}, mirrored);
    paint.color = vec3s_add(paint.color, reflected);
    return paint;
}

// In pixels, from the pixel's centre to the edge where a share is zero.
SIMD_INLINE Floats edge_distance(Ints keys, Floats share, Floats per_x, Floats per_y) {
    Floats at_centre =
        share + per_x * (0.5f - middle_of(MIDDLE_X, keys)) + per_y * (0.5f - middle_of(MIDDLE_Y, keys));
    return floats_abs(at_centre) / floats_sqrt(per_x * per_x + per_y * per_y);
}

SIMD_INLINE Floats wire_cover(const Batch *b, int i, float width) {
    Ints keys = keys_of(b, i);
    Shares at = b->at[i], per_x = b->per_x[i], per_y = b->per_y[i];
    Floats distance = floats_min(
        floats_min(edge_distance(keys, at.b, per_x.b, per_y.b), edge_distance(keys, at.c, per_x.c, per_y.c)),
        edge_distance(keys, at.b + at.c - 1, per_x.b + per_x.c, per_y.b + per_y.c));
    return floats_saturate((width < 1 ? 1 : width / 2 + 0.5f) - distance) * (width < 1 ? width : 1);
}

SIMD_INLINE Paint paint_of(const Batch *b, int i, const Frame *frame, const Tile *tile, const Piece *piece,
                           const Visibility *seen) {
    const Draw *draw = piece->draw;
    const Material *material = &draw->object->material;
    Ink wire = draw->object->wireframe;
    Paint paint = {b->albedo[i], floats_splat(draw->opacity)};
    if (material->deep_color.a)
        paint = paint_over(paint, vec3s_splat(draw->deep_color),
                           murk_of(keys_of(b, i), b->sight[i], frame, tile, seen, material->clarity));
    if (!material->unlit) paint = light_paint(paint, b, i, frame, material->gloss);
    // Cutting highlights off before samples are averaged keeps their edges smooth.
    paint.color = (Vec3s){floats_saturate(paint.color.x), floats_saturate(paint.color.y),
                          floats_saturate(paint.color.z)};
    if (wire.width > 0)
        paint = paint_over(paint, vec3s_splat(draw->wire_color),
                           wire_cover(b, i, wire.width * frame->scale) * (wire.color.a / 255.0f));
    return paint;
}

SIMD_INLINE void dim_samples(Tile *tile, const int32_t *keys, int count, Floats opacity) {
    static const float SAMPLES[16][4] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0},
                                         {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
                                         {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
                                         {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1}};
    float opacities[SIMD_LANES];
    floats_store(opacities, opacity);
    for (int lane = 0; lane < count; lane++)
        ((Quad *)tile->clearness)[keys[lane] >> KEY_PIXEL & (TILE_PIXELS - 1)] *=
            1 - *(const Quad *)SAMPLES[keys[lane] & 15] * opacities[lane];
}

static void add_paint(Tile *tile, const Batch *b, const Paint *paints, int count, bool opaque) {
    for (int i = 0; i < b->probes.vectors; i++, count -= SIMD_LANES) {
        Ints keys = keys_of(b, i);
        Floats samples = tile->has_layers ? sum_samples(samples_of(tile->clearness, keys), keys)
                                          : floats_of_16(SAMPLE_COUNTS, (Uints)keys);
        Floats weight = floats_where(ints_lane_numbers() < count, 0.25f * samples);
        Vec3s color = vec3s_scale(paints[i].color, weight);
        Records added;
        records_set(&added, (Quads){color.x, color.y, color.z, paints[i].opacity * weight});
        const int32_t *listed = b->keys + (size_t)i * SIMD_LANES;
#pragma GCC unroll 16
        for (int lane = 0; lane < SIMD_LANES; lane++)
            ((Quad *)tile->sums)[listed[lane] >> KEY_PIXEL & (TILE_PIXELS - 1)] += records_get(&added, lane);
        if (!opaque) dim_samples(tile, listed, count < SIMD_LANES ? count : SIMD_LANES, paints[i].opacity);
    }
}

void SIMD_NAME(shade_fragments)(const Frame *frame, Tile *tile, const Piece *piece, const Visibility *seen) {
    const Draw *draw = piece->draw;
    for (int first = 0; first < tile->fragments.count; first += BATCH_SIZE) {
        int left = tile->fragments.count - first, count = left < BATCH_SIZE ? left : BATCH_SIZE;
        Batch batch;
        batch.probes.vectors = vectors_for(count);
        batch.keys = tile->fragments.keys + first;
        locate(&batch, frame, tile, piece, first);
        if (draw->texture || draw->object->wireframe.width > 0) find_rates(&batch, frame);
        find_albedo(&batch, piece);
        if (!draw->object->material.unlit) find_light(&batch, frame, piece);
        Paint paints[BATCH_VECTORS];
        for (int i = 0; i < batch.probes.vectors; i++)
            paints[i] = paint_of(&batch, i, frame, tile, piece, seen);
        add_paint(tile, &batch, paints, count, draw->opaque);
    }
}
