#include "image/ramp.h"

#include <float.h>

#include "base/cancel.h"
#include "image/transform.h"

const char *const RAMP_NAMES[] = {"grey",   "viridis",  "magma",   "inferno",
                                  "plasma", "coolwarm", "terrain", NULL};

// Viridis, magma, inferno and plasma are by van der Walt and Smith (CC0), and coolwarm is Moreland's.
static const struct {
    int count;
    uint32_t colors[11];
} NAMED[] = {
    {2, {0x000000, 0xffffff}},
    {11,
     {0x440154, 0x482576, 0x414487, 0x35608d, 0x2a788e, 0x21908c, 0x22a884, 0x43bf71, 0x7ad151, 0xbbdf27,
      0xfde725}},
    {11,
     {0x000004, 0x150e37, 0x3b0f70, 0x641a80, 0x8c2981, 0xb63679, 0xde4968, 0xf76f5c, 0xfe9f6d, 0xfece91,
      0xfcfdbf}},
    {11,
     {0x000004, 0x170c3a, 0x420a68, 0x6b186e, 0x932667, 0xbb3754, 0xdd513a, 0xf3771a, 0xfca50a, 0xf6d645,
      0xfcffa4}},
    {11,
     {0x0d0887, 0x42049e, 0x6a00a8, 0x900da4, 0xb12a90, 0xcb4678, 0xe16462, 0xf1844b, 0xfca636, 0xfcce25,
      0xf0f921}},
    {9, {0x3b4cc0, 0x6282ea, 0x8db0fe, 0xb8d0f9, 0xdddddd, 0xf5c4ad, 0xf49a7b, 0xde604d, 0xb40426}},
    {11,
     {0x0d2847, 0x143d66, 0x1d5685, 0x2b74a3, 0x4f9fc4, 0xd9cc9a, 0x6f9e4c, 0x47753a, 0x7d6f5c, 0xa9a29a,
      0xffffff}},
};

void ramp_space_evenly(Ramp *ramp) {
    for (int stop = 0; stop < ramp->count; stop++)
        ramp->positions[stop] = stop ? stop / (ramp->count - 1.0) : 0;
}

void ramp_named(Ramp *ramp, int name) {
    ramp->count = NAMED[name].count;
    for (int stop = 0; stop < ramp->count; stop++) {
        uint32_t bits = NAMED[name].colors[stop];
        ramp->colors[stop] = (Color){bits >> 16, bits >> 8 & 0xff, bits & 0xff, 255};
    }
    ramp_space_evenly(ramp);
}

// `next` is where the search for the first stop past `position` begins, and is left at that stop.
static Color color_from(const Ramp *ramp, double position, int *next) {
    while (*next < ramp->count && ramp->positions[*next] <= position) ++*next;
    if (*next == 0) return ramp->colors[0];
    if (*next == ramp->count) return ramp->colors[ramp->count - 1];
    double from = ramp->positions[*next - 1], to = ramp->positions[*next];
    return color_mix(ramp->colors[*next - 1], ramp->colors[*next], (position - from) / (to - from));
}

Color ramp_color(const Ramp *ramp, double position) { return color_from(ramp, position, &(int){0}); }

static void find_range(const Grid *grid, double *range) {
    float low = FLT_MAX, high = -FLT_MAX;
    for (size_t at = 0; at < (size_t)grid->width * grid->height; at++) {
        float value = grid->values[at];
        if (value < low && value >= -FLT_MAX) low = value;
        if (value > high && value <= FLT_MAX) high = value;
    }
    double margin = low < high ? 0 : fmax(1, fabsf(low)); // a level grid takes the middle of the ramp
    range[0] = low - margin;
    range[1] = high + margin;
}

Image *ramp_image(const Ramp *ramp, const Grid *grid, const double *range, Color void_color, Error *error) {
    double extremes[2];
    if (!range) find_range(grid, extremes);
    const double *ends = range ? range : extremes;
    float low = (float)clamp_between(ends[0], -FLT_MAX, FLT_MAX);
    float gain = (float)clamp_between(RAMP_LEVELS / (ends[1] - ends[0]), -FLT_MAX, FLT_MAX);

    Color table[RAMP_LEVELS + 1];
    for (int level = 0, next = 0; level < RAMP_LEVELS; level++)
        table[level] = color_from(ramp, level / (RAMP_LEVELS - 1.0), &next);
    table[RAMP_LEVELS] = void_color;

    Image *image = cancel_poll(error) ? image_new(grid->width, grid->height, error) : NULL;
    if (image) CPU_PICK(ramp_row)(grid->values, grid->width * grid->height, low, gain, table, image->pixels);
    return image;
}
