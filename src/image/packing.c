#include "image/packing.h"

#include <math.h>

#include "image/packing_row.h"
#include "image/transform.h"

void colors_from_channels(const float *const channels[4], int count, Color *colors) {
    CPU_PICK(pack_colors)(channels, count, NULL, colors);
}

LightLevels light_levels(void) {
    LightLevels levels = {.borders[255] = INFINITY};
    for (int level = 0; level < 255; level++) levels.borders[level] = linear_from_srgb((level + 0.5) / 255);
    return levels;
}

void colors_from_light(const float *const channels[4], int count, const LightLevels *levels, Color *colors) {
    CPU_PICK(pack_colors)(channels, count, levels->borders, colors);
}

static uint16_t deep_level(double share) {
    double level = DEEP_TOP * clamp_between(share, 0, 1) + 0.5;
    return (uint16_t)level;
}

void image_set_channels(Image *image, size_t first, const float *const channels[4], int count) {
    if (!image_is_deep(image)) {
        colors_from_channels(channels, count, image->pixels + first);
        return;
    }
    for (int i = 0; i < count; i++) {
        float r = channels[0][i], g = channels[1][i], b = channels[2][i], a = channels[3][i];
        bool is_void = isnan(r) || isnan(g) || isnan(b) || isnan(a);
        image_set_deep(image, first + i,
                       is_void ? (DeepColor){0}
                               : (DeepColor){deep_level(r), deep_level(g), deep_level(b), deep_level(a)});
    }
}
