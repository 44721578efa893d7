#include "image/paint.h"

enum {
    CHUNK = 256, // source pixels sampled at a time
    WIDEST_VECTOR = 16,
};

static inline uint8_t mixed(unsigned below, unsigned above, unsigned alpha) {
    return over_255(below * (255 - alpha) + above * alpha);
}

static inline uint8_t capped(unsigned level) { return level < 255 ? level : 255; }

// Both colours' shares of the result are scaled by 255 * 255.
static Color blend_translucent(Color below, Color above, unsigned alpha, Blend blend) {
    unsigned upper = alpha * 255, lower = below.a * (blend == BLEND_ADD ? 255 : 255 - alpha);
    unsigned total = upper + lower < 255 * 255 ? upper + lower : 255 * 255;
    if (total == 0) return below;
    return (Color){capped((above.r * upper + below.r * lower + total / 2) / total),
                   capped((above.g * upper + below.g * lower + total / 2) / total),
                   capped((above.b * upper + below.b * lower + total / 2) / total), over_255(total)};
}

// `alpha` stands in for the alpha of `above`.
static inline Color blend_pixel(Color below, Color above, unsigned alpha, Blend blend) {
    if (below.a < 255) return blend_translucent(below, above, alpha, blend);
    if (blend == BLEND_ADD)
        return (Color){capped(below.r + over_255(above.r * alpha)),
                       capped(below.g + over_255(above.g * alpha)),
                       capped(below.b + over_255(above.b * alpha)), 255};
    return (Color){mixed(below.r, above.r, alpha), mixed(below.g, above.g, alpha),
                   mixed(below.b, above.b, alpha), 255};
}

// Blends `from`, or if that is NULL the paint's colour.
static inline void blend_run(Color *to, const Color *from, const Paint *paint, unsigned alpha, int count) {
    bool vectors = count >= WIDEST_VECTOR && paint->blend == BLEND_OVER;
    int done = vectors ? CPU_PICK(blend_over_opaque)(to, from, paint->color, alpha, count) : 0;
    for (int at = done; at < count; at++)
        to[at] = from ? blend_pixel(to[at], from[at], over_255(from[at].a * alpha), paint->blend)
                      : blend_pixel(to[at], paint->color, alpha, paint->blend);
}

// The source's own pixels, if the run falls exactly on them.
static const Color *aligned_source(const Paint *paint, Point start, int count) {
    double column = round(start.x - 0.5), row = round(start.y - 0.5);
    bool aligned = fabs(paint->to_source.xx - 1) + fabs(paint->to_source.yx) < 1e-9 &&
                   fabs(start.x - 0.5 - column) + fabs(start.y - 0.5 - row) < 1e-6;
    bool inside =
        column >= 0 && column + count <= paint->source->width && row >= 0 && row < paint->source->height;
    return aligned && inside ? image_row(paint->source, (int)row) + (int)column : NULL;
}

static void paint_source(Color *to, const Paint *paint, int x, int y, int count, unsigned alpha) {
    const Color *from =
        aligned_source(paint, transform_point(&paint->to_source, (Point){x + 0.5, y + 0.5}), count);
    if (from) {
        blend_run(to, from, paint, alpha, count);
        return;
    }
    for (int done = 0; done < count; done += CHUNK) {
        Color samples[CHUNK];
        int part = count - done < CHUNK ? count - done : CHUNK;
        CPU_PICK(sample_source)(paint, x + done, y, part, samples);
        blend_run(to + done, samples, paint, alpha, part);
    }
}

// Adding it gives white, whatever was there.
static bool is_white(Color color) { return (color.r & color.g & color.b) == 255; }

void paint_span(Image *target, const Paint *paint, int x, int y, int count, unsigned coverage) {
    Color *to = image_row(target, y) + x;
    unsigned alpha = over_255(paint->color.a * coverage);
    if (paint->source) {
        paint_source(to, paint, x, y, count, alpha);
    } else if (alpha == 255 && (paint->blend == BLEND_OVER || is_white(paint->color))) {
        Color color = paint->color;
        for (int at = 0; at < count; at++) to[at] = color;
    } else {
        blend_run(to, NULL, paint, alpha, count);
    }
}

void paint_mask(Image *target, const Paint *paint, int x, int y, int count, const uint8_t *coverages) {
    Color *to = image_row(target, y) + x;
    for (int at = 0; at < count; at++)
        if (coverages[at])
            to[at] =
                blend_pixel(to[at], paint->color, over_255(paint->color.a * coverages[at]), paint->blend);
}
