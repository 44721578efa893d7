// Finds where in its triangle each fragment lies, by meeting it with the fragment's ray (Moller and Trumbore,
// 1997). That is perspective-correct, and needs no care for triangles that were clipped.
#pragma once

#include "render/frame.h"
#include "render/quads.h"

typedef struct {
    Vec3s origin, direction;
} Rays;

// How much of the second and third corners a point takes.
typedef struct {
    Floats b, c;
} Shares;

typedef struct {
    Offsets corners[3]; // the vertices' numbers
    bool shared;        // all lanes have the same triangle
    Vec3s first, to_b, to_c, plane; // `plane` is the cross product of the two edges
} Faces;

SIMD_INLINE Vec3s sweep_lanes(const FloatSweep *sweep, Floats x, Floats y) {
    return vec3s_step(vec3s_step(vec3s_splat(sweep->at_corner), vec3s_splat(sweep->per_y), y), vec3s_splat(sweep->per_x), x);
}

SIMD_INLINE Rays rays_at(const Frame *frame, Floats x, Floats y) {
    if (frame->orthographic) return (Rays){sweep_lanes(&frame->origin, x, y), vec3s_splat(frame->direction.at_corner)};
    return (Rays){vec3s_splat(frame->origin.at_corner), sweep_lanes(&frame->direction, x, y)};
}

// Reads a record of `words` floats, up to three, for one corner of each face.
SIMD_INLINE Vec3s corner_values(const Faces *faces, int corner, const void *table, int words) {
    if (faces->shared) {
        const float *record = (const float *)table + (size_t)words * faces->corners[corner].words[0];
        return vec3s_splat((Vec3){record[0], words > 1 ? record[1] : 0, words > 2 ? record[2] : 0});
    }
    return quads_xyz(quads_gather_records(table, &faces->corners[corner], words));
}

SIMD_INLINE void faces_load(Faces *faces, const Piece *piece, Ints ids) {
    Ints triangles = ids - piece->draw->first_id;
    faces->shared = mask_bits(triangles == triangles[0]) == ALL_LANES;
    if (faces->shared) {
        for (int i = 0; i < 3; i++) faces->corners[i].words[0] = piece->mesh->indices[3 * (size_t)triangles[0] + i];
    } else {
        Quads indices = quads_gather_at(piece->mesh->indices, (Ints)(3 * (Uints)triangles));
        offsets_set(&faces->corners[0], (Uints)indices.x);
        offsets_set(&faces->corners[1], (Uints)indices.y);
        offsets_set(&faces->corners[2], (Uints)indices.z);
    }
    const FloatRow *rows = piece->draw->to_anchor;
    Vec3s first = corner_values(faces, 0, piece->mesh->positions, 3);
    faces->first = rows_move(rows, first);
    faces->to_b = rows_turn(rows, vec3s_sub(corner_values(faces, 1, piece->mesh->positions, 3), first));
    faces->to_c = rows_turn(rows, vec3s_sub(corner_values(faces, 2, piece->mesh->positions, 3), first));
    faces->plane = vec3s_cross(faces->to_b, faces->to_c);
}

// The shares lie outside 0 to 1 where the ray misses the triangle.
SIMD_INLINE Shares faces_meet(const Faces *faces, const Rays *rays) {
    Vec3s across = vec3s_cross(vec3s_sub(rays->origin, faces->first), rays->direction);
    Floats scale = 1 / vec3s_dot(faces->plane, rays->direction);
    return (Shares){-vec3s_dot(faces->to_c, across) * scale, vec3s_dot(faces->to_b, across) * scale};
}

// How the shares change over one pixel, in which the ray moves by `origin_step` and turns by `direction_step`.
SIMD_INLINE Shares faces_rate(const Faces *faces, const Rays *rays, Vec3s position, Vec3 origin_step, Vec3 direction_step) {
    Floats depth = vec3s_dot(vec3s_sub(position, rays->origin), rays->direction) / vec3s_dot(rays->direction, rays->direction);
    Vec3s across = vec3s_cross(vec3s_step(vec3s_splat(origin_step), vec3s_splat(direction_step), depth), rays->direction);
    Floats scale = 1 / vec3s_dot(faces->plane, rays->direction);
    return (Shares){-vec3s_dot(faces->to_c, across) * scale, vec3s_dot(faces->to_b, across) * scale};
}

// Rounding can put a sliver's fragment outside it.
SIMD_INLINE Shares shares_inside(Shares at) {
    Floats b = floats_saturate(at.b);
    return (Shares){b, floats_min(floats_positive(at.c), 1 - b)};
}

SIMD_INLINE Vec3s shares_blend(Shares at, Vec3s first, Vec3s to_b, Vec3s to_c) {
    return vec3s_step(vec3s_step(first, to_b, at.b), to_c, at.c);
}

SIMD_INLINE Vec3s faces_blend(const Faces *faces, Shares at, const void *table, int words) {
    Vec3s first = corner_values(faces, 0, table, words);
    return shares_blend(at, first, vec3s_sub(corner_values(faces, 1, table, words), first),
                        vec3s_sub(corner_values(faces, 2, table, words), first));
}
