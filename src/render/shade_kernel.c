// Colours fragments by their material and the light, and adds them to their pixels.
#include "render/interpolate.h"
#include "render/lighting.h"
#include "render/texture_lookup.h"

// For each set of samples that a key's low bits can name: how many there are, and their middle in eighths of a
// pixel. Shading there never strays outside the triangle.
static const float SAMPLE_COUNTS[16] = {1, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
static const float MIDDLE_X[16] = {4, 3, 7, 5, 1, 2, 4, 11 / 3.0f, 5, 4, 6, 5, 3, 3, 13 / 3.0f, 4};
static const float MIDDLE_Y[16] = {4, 1, 3, 2, 5, 3, 4, 3, 7, 4, 5, 11 / 3.0f, 6, 13 / 3.0f, 5, 4};

typedef struct {
    Ints keys;
    Floats x, y; // from the pixel's centre
    Faces faces;
    Rays rays;
    Shares at, per_x, per_y; // the rates are set only for a texture or a wireframe
    Vec3s position;
} Spots;

// The colour has the opacity multiplied in.
typedef struct {
    Vec3s color;
    Floats opacity;
} Paint;

SIMD_INLINE void locate(Spots *s, const Frame *frame, const Tile *tile, const Piece *piece, int first) {
    s->keys = ints_load(tile->batch.keys + first);
    s->x = floats_of_16(MIDDLE_X, (Uints)s->keys) * 0.125f - 0.5f;
    s->y = floats_of_16(MIDDLE_Y, (Uints)s->keys) * 0.125f - 0.5f;
    Ints column = tile->box.left + (s->keys >> 4 & (TILE_SIDE - 1)), row = tile->box.top + (s->keys >> (4 + TILE_SHIFT));
    s->rays = rays_at(frame, floats_from_ints(column) + 0.5f + s->x, floats_from_ints(row) + 0.5f + s->y);
    faces_load(&s->faces, piece, ints_load(tile->batch.ids + first));
    s->at = shares_inside(faces_meet(&s->faces, &s->rays));
    s->position = shares_blend(s->at, s->faces.first, s->faces.to_b, s->faces.to_c);
    if (!piece->draw->texture && !(piece->draw->object->wireframe.width > 0)) return;
    s->per_x = faces_rate(&s->faces, &s->rays, s->position, frame->origin.per_x, frame->direction.per_x);
    s->per_y = faces_rate(&s->faces, &s->rays, s->position, frame->origin.per_y, frame->direction.per_y);
}

SIMD_INLINE TexCoords texcoords_at(Shares at, Vec3s first, Vec3s to_b, Vec3s to_c) {
    Vec3s blend = shares_blend(at, first, to_b, to_c);
    return (TexCoords){blend.x, blend.y};
}

SIMD_INLINE Vec3s albedo_of(const Spots *s, const Piece *piece) {
    const Draw *draw = piece->draw;
    Vec3s color = vec3s_splat(draw->color), zero = {0};
    if (piece->mesh->colors) color = vec3s_mul(color, faces_blend(&s->faces, s->at, piece->mesh->colors, 3));
    if (!draw->texture) return color;
    Vec3s first = corner_values(&s->faces, 0, piece->mesh->texcoords, 2);
    Vec3s to_b = vec3s_sub(corner_values(&s->faces, 1, piece->mesh->texcoords, 2), first);
    Vec3s to_c = vec3s_sub(corner_values(&s->faces, 2, piece->mesh->texcoords, 2), first);
    return vec3s_mul(color, texture_color(draw->texture, draw->object->material.wrap, texcoords_at(s->at, first, to_b, to_c),
                                          texcoords_at(s->per_x, zero, to_b, to_c), texcoords_at(s->per_y, zero, to_b, to_c)));
}

SIMD_INLINE Vec3s normal_of(const Spots *s, const Piece *piece) {
    const Material *material = &piece->draw->object->material;
    Floats side = floats_splat(piece->mirrored ? -1 : 1);
    Vec3s normal = material->flat ? vec3s_scale(s->faces.plane, side)
                                  : rows_turn(piece->draw->turn_normal, faces_blend(&s->faces, s->at, piece->mesh->normals, 3));
    if (material->two_sided) {
        Ints back = vec3s_dot(s->faces.plane, s->rays.direction) * side > 0;
        normal = vec3s_scale(normal, floats_select(back, floats_splat(-1), floats_splat(1)));
    }
    return vec3s_unit(normal);
}

// The sum of four values for each pixel, over the samples that the keys name.
SIMD_INLINE Floats sum_samples(Quads values, Ints keys) {
    return (floats_where((keys & 1) != 0, values.x) + floats_where((keys & 2) != 0, values.y)) +
           (floats_where((keys & 4) != 0, values.z) + floats_where((keys & 8) != 0, values.w));
}

SIMD_INLINE Quads samples_of(const float *table, Ints keys) { return quads_gather_at(table, keys >> 2 & ~3); }

// How much of what lies behind a liquid is lost in it.
SIMD_INLINE Floats murk_of(const Spots *s, const Frame *frame, const Tile *tile, const Visibility *seen, float clarity) {
    Floats share = 1 / floats_of_16(SAMPLE_COUNTS, (Uints)s->keys);
    Floats surface = sum_samples(samples_of(seen->nearness, s->keys), s->keys) * share;
    Floats bed = sum_samples(samples_of(tile->opaque.nearness, s->keys), s->keys) * share;
    Floats depth = frame->orthographic ? surface - bed : 1 / floats_max(bed, floats_splat(1e-30f)) - 1 / surface;
    Floats x = floats_clamp(depth * floats_sqrt(vec3s_dot(s->rays.direction, s->rays.direction)) / clarity, 0, 100);
    return 1 - 1 / (1 + x * (1 + x * (0.5f + x * (1.0f / 6 + x * (1.0f / 20))))); // 1 - exp(-x)
}

SIMD_INLINE Paint paint_over(Paint under, Vec3s color, Floats opacity) {
    return (Paint){vec3s_mix(under.color, color, opacity), floats_mix(under.opacity, floats_splat(1), opacity)};
}

SIMD_INLINE Paint light_paint(Paint paint, const Spots *s, const Frame *frame, const Piece *piece) {
    Vec3s normal = normal_of(s, piece);
    Exposure exposure = exposure_at(frame, s->position, normal, ints_splat(-1));
    if (piece->mesh->occlusion) exposure.open *= faces_blend(&s->faces, s->at, piece->mesh->occlusion, 1).x;
    paint.color = vec3s_mul(paint.color, diffuse_light(frame, normal.y, exposure));
    float gloss = piece->draw->object->material.gloss;
    if (gloss == 0) return paint;
    Floats mirrored;
    Vec3s to_eye = vec3s_unit(vec3s_scale(s->rays.direction, floats_splat(-1)));
    Vec3s reflected = reflected_light(frame, gloss, normal, to_eye, exposure, &mirrored);
    paint = paint_over(paint, (Vec3s){0}, mirrored);
    paint.color = vec3s_add(paint.color, reflected);
    return paint;
}

// In pixels, from the pixel's centre to the edge where a share is zero.
SIMD_INLINE Floats edge_distance(const Spots *s, Floats share, Floats per_x, Floats per_y) {
    return floats_abs(share - per_x * s->x - per_y * s->y) / floats_sqrt(per_x * per_x + per_y * per_y);
}

SIMD_INLINE Floats wire_cover(const Spots *s, float width) {
    Floats distance = floats_min(
        floats_min(edge_distance(s, s->at.b, s->per_x.b, s->per_y.b), edge_distance(s, s->at.c, s->per_x.c, s->per_y.c)),
        edge_distance(s, s->at.b + s->at.c - 1, s->per_x.b + s->per_x.c, s->per_y.b + s->per_y.c));
    return floats_saturate((width < 1 ? 1 : width / 2 + 0.5f) - distance) * (width < 1 ? width : 1);
}

SIMD_INLINE Paint paint_of(const Spots *s, const Frame *frame, const Tile *tile, const Piece *piece, const Visibility *seen) {
    const Draw *draw = piece->draw;
    const Material *material = &draw->object->material;
    Ink wire = draw->object->wireframe;
    Paint paint = {vec3s_scale(albedo_of(s, piece), floats_splat(draw->opacity)), floats_splat(draw->opacity)};
    if (material->deep_color.a)
        paint = paint_over(paint, vec3s_splat(draw->deep_color), murk_of(s, frame, tile, seen, material->clarity));
    if (!material->unlit) paint = light_paint(paint, s, frame, piece);
    // Cutting highlights off before samples are averaged keeps their edges smooth.
    paint.color = (Vec3s){floats_saturate(paint.color.x), floats_saturate(paint.color.y), floats_saturate(paint.color.z)};
    if (wire.width > 0)
        paint = paint_over(paint, vec3s_splat(draw->wire_color), wire_cover(s, wire.width * frame->scale) * (wire.color.a / 255.0f));
    return paint;
}

SIMD_INLINE void dim_samples(Tile *tile, const int32_t *keys, int count, Floats opacity) {
    static const float SAMPLES[16][4] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 0},
                                         {0, 1, 1, 0}, {1, 1, 1, 0}, {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
                                         {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1}};
    float opacities[SIMD_LANES];
    floats_store(opacities, opacity);
    for (int lane = 0; lane < count; lane++)
        ((Quad *)tile->clearness)[keys[lane] >> 4] *= 1 - *(const Quad *)SAMPLES[keys[lane] & 15] * opacities[lane];
}

void SIMD_NAME(shade_batch)(const Frame *frame, Tile *tile, const Piece *piece, const Visibility *seen) {
    for (int first = 0; first < tile->batch.count; first += SIMD_LANES) {
        Spots spots;
        locate(&spots, frame, tile, piece, first);
        Paint paint = paint_of(&spots, frame, tile, piece, seen);
        Floats weight = 0.25f * (tile->has_layers ? sum_samples(samples_of(tile->clearness, spots.keys), spots.keys)
                                                  : floats_of_16(SAMPLE_COUNTS, (Uints)spots.keys));
        int count = tile->batch.count - first < SIMD_LANES ? tile->batch.count - first : SIMD_LANES;
        weight = floats_where(ints_lane_numbers() < count, weight);
        Records added;
        records_set(&added, (Quads){paint.color.x * weight, paint.color.y * weight, paint.color.z * weight, paint.opacity * weight});
        const int32_t *keys = tile->batch.keys + first;
#pragma GCC unroll 16
        for (int lane = 0; lane < SIMD_LANES; lane++) ((Quad *)tile->sums)[keys[lane] >> 4] += records_get(&added, lane);
        if (!piece->draw->opaque) dim_samples(tile, keys, count, paint.opacity);
    }
}
