// Blending and resampling in vectors. A Color is read as one little-endian word, with alpha in the top byte.
#include "base/simd.h"
#include "image/paint.h"

static const unsigned ALL_LANES = (1U << SIMD_LANES) - 1;

// over_255 on the two 16-bit halves of each lane at once.
SIMD_INLINE Uints halves_over_255(Uints x) {
    x += 0x00800080;
    return (x + (x >> 8 & 0x00ff00ff)) >> 8 & 0x00ff00ff;
}

int SIMD_NAME(blend_over_opaque)(Color *to, const Color *from, Color color, unsigned alpha, int count) {
    int32_t solid;
    color.a = 255;
    memcpy(&solid, &color, sizeof solid);
    int done = 0;
    for (; done + SIMD_LANES <= count; done += SIMD_LANES) {
        Uints above = (Uints)(from ? ints_load(from + done) : ints_splat(solid));
        if (alpha < 255 || mask_bits(above >> 24 == 255) != ALL_LANES) {
            Uints below = (Uints)ints_load(to + done);
            if (mask_bits(below >> 24 == 255) != ALL_LANES) break;
            Uints share = halves_over_255((above >> 24) * alpha), rest = 255 - share;
            Uints red_blue = halves_over_255((below & 0xff00ff) * rest + (above & 0xff00ff) * share);
            Uints green = halves_over_255((below >> 8 & 0xff) * rest + (above >> 8 & 0xff) * share);
            above = red_blue | green << 8 | 0xff000000;
        }
        ints_store(to + done, (Ints)above);
    }
    return done;
}

SIMD_INLINE Floats channel(Ints pixels, int number) { return floats_from_ints(pixels >> 8 * number & 0xff); }
SIMD_INLINE Uints packed(Floats level, int number) {
    return (Uints)ints_from_floats(level + 0.5f) << 8 * number;
}

// Colours count in proportion to their alpha, so that a transparent pixel does not tint its neighbours.
SIMD_INLINE Ints interpolate(const Image *source, Floats u, Floats v) {
    Ints column = ints_from_floats(u), row = ints_from_floats(v), corner = row * source->width + column;
    Ints right = (column < source->width - 1) & 1, down = (row < source->height - 1) & source->width;
    Floats across = u - floats_from_ints(column), along = v - floats_from_ints(row);
    const Ints indices[] = {corner, corner + right, corner + down, corner + right + down};
    const Floats weights[] = {(1 - across) * (1 - along), across * (1 - along), (1 - across) * along,
                              across * along};
    Floats red = {0}, green = {0}, blue = {0}, alpha = {0};
    for (int tap = 0; tap < 4; tap++) {
        Ints pixels = ints_gather(source->pixels, indices[tap]);
        Floats weight = weights[tap] * channel(pixels, 3);
        red += weight * channel(pixels, 0);
        green += weight * channel(pixels, 1);
        blue += weight * channel(pixels, 2);
        alpha += weight;
    }
    Floats share = 1 / floats_max(alpha, floats_splat(1e-6f));
    return (Ints)(packed(red * share, 0) | packed(green * share, 1) | packed(blue * share, 2) |
                  packed(alpha, 3));
}

static float narrowed(double value) { return (float)clamp_between(value, -1e30, 1e30); }

void SIMD_NAME(sample_source)(const Paint *paint, int x, int y, int count, Color *samples) {
    const Image *source = paint->source;
    Point start = transform_point(&paint->to_source, (Point){x + 0.5, y + 0.5});
    double centre = paint->smooth ? 0.5 : 0;
    float first_u = narrowed(start.x - centre), step_u = narrowed(paint->to_source.xx);
    float first_v = narrowed(start.y - centre), step_v = narrowed(paint->to_source.yx);
    for (int done = 0; done < count; done += SIMD_LANES) {
        Floats steps = floats_from_ints(ints_lane_numbers() + done);
        Floats u = floats_clamp(first_u + steps * step_u, 0, source->width - 1);
        Floats v = floats_clamp(first_v + steps * step_v, 0, source->height - 1);
        ints_store(samples + done, paint->smooth
                                       ? interpolate(source, u, v)
                                       : ints_gather(source->pixels, ints_from_floats(v) * source->width +
                                                                         ints_from_floats(u)));
    }
}
