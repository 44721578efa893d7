#include "mesh/placement.h"

#include "base/portable_math.h"

static void turn(float *from, float *towards, double degrees) {
    double angle = fmod(degrees, 360) * PI / 180;
    double cosine = portable_cos(angle), sine = portable_sin(angle), a = *from, b = *towards;
    *from = (float)(a * cosine - b * sine);
    *towards = (float)(a * sine + b * cosine);
}

static Vec3 rotated(Vec3 v, Vec3 degrees) {
    turn(&v.y, &v.z, degrees.x);
    turn(&v.z, &v.x, degrees.y);
    turn(&v.x, &v.y, degrees.z);
    return v;
}

Affine placement_affine(Placement placement) {
    return (Affine){rotated((Vec3){placement.scale.x, 0, 0}, placement.rotation),
                    rotated((Vec3){0, placement.scale.y, 0}, placement.rotation),
                    rotated((Vec3){0, 0, placement.scale.z}, placement.rotation), placement.position};
}
