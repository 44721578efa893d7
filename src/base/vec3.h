// Points and directions in a scene: right-handed, +Y up.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    float x, y, z;
} Vec3;

static inline Vec3 vec3_add(Vec3 a, Vec3 b) { return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) { return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec3 vec3_scale(Vec3 a, float k) { return (Vec3){a.x * k, a.y * k, a.z * k}; }
static inline float vec3_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline bool vec3_equal(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline float vec3_length(Vec3 a) { return sqrtf(vec3_dot(a, a)); }

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A vector with no direction gives straight up.
static inline Vec3 vec3_unit(Vec3 a) {
    float length = vec3_length(a);
    return length > 0 && isfinite(length) ? (Vec3){a.x / length, a.y / length, a.z / length}
                                          : (Vec3){0, 1, 0};
}
