#include "mesh/placement.h"

#include "base/portable_math.h"

static void turn(float *from, float *towards, double cosine, double sine) {
    double a = *from, b = *towards;
    *from = (float)(a * cosine - b * sine);
    *towards = (float)(a * sine + b * cosine);
}

// A scene runs this for each of its copies in every frame, so it takes as few sines as it can.
Affine placement_affine(Placement placement) {
    Vec3 axes[] = {{placement.scale.x, 0, 0}, {0, placement.scale.y, 0}, {0, 0, placement.scale.z}};
    const float degrees[] = {placement.rotation.x, placement.rotation.y, placement.rotation.z};
    for (int about = 0; about < 3; about++) {
        if (degrees[about] == 0) continue;
        double angle = fmod(degrees[about], 360) * PI / 180, cosine = portable_cos(angle),
               sine = portable_sin(angle);
        for (Vec3 *v = axes; v < axes + 3; v++) {
            float *parts[] = {&v->x, &v->y, &v->z};
            turn(parts[(about + 1) % 3], parts[(about + 2) % 3], cosine, sine);
        }
    }
    return (Affine){axes[0], axes[1], axes[2], placement.position};
}
