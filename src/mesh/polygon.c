// Ear clipping.
#include "mesh/polygon.h"

Vec3 polygon_area(const Vec3 *corners, int count) {
    Vec3 area = {0};
    for (int i = 2; i < count; i++)
        area = vec3_add(area,
                        vec3_cross(vec3_sub(corners[i - 1], corners[0]), vec3_sub(corners[i], corners[0])));
    return area;
}

static float turn(Vec3 a, Vec3 b, Vec3 c, Vec3 normal) {
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), normal);
}

static bool is_ear(const Vec3 *corners, const int *next, int before, Vec3 normal) {
    int tip = next[before], after = next[tip];
    Vec3 a = corners[before], b = corners[tip], c = corners[after];
    if (!(turn(a, b, c, normal) > 0)) return false;
    for (int other = next[after]; other != before; other = next[other]) {
        Vec3 p = corners[other];
        if (turn(c, a, p, normal) >= 0 && turn(a, b, p, normal) >= 0 && turn(b, c, p, normal) >= 0 &&
            !vec3_equal(p, a) && !vec3_equal(p, b) && !vec3_equal(p, c))
            return false;
    }
    return true;
}

void polygon_triangulate(const Vec3 *corners, int count, int *triangles) {
    int next[POLYGON_MOST_CORNERS], before = 0;
    for (int i = 0; i < count; i++) next[i] = (i + 1) % count;
    Vec3 normal = vec3_unit(polygon_area(corners, count));
    bool tangled = false; // with no ear left, the rest becomes a fan
    for (int left = count; left >= 3; left--) {
        for (int tried = 0; left > 3 && !tangled && !is_ear(corners, next, before, normal);
             before = next[before])
            tangled = ++tried == left;
        *triangles++ = before;
        *triangles++ = next[before];
        *triangles++ = next[before] = next[next[before]];
    }
}
