// A Color is read as one little-endian word, and as Halves it gives two channels at a time, each with room
// for a product.
#include "image/dots/stamping.h"

#include "base/simd.h"

enum { GROUP = SIMD_LANES == 4 ? 4 : 8 }; // pixels at once: few dots are wider
enum { AHEAD = 6 };                       // how many dots before its turn one's pixels are asked for

typedef uint32_t Pixels __attribute__((vector_size(4 * GROUP)));
typedef uint16_t Halves __attribute__((vector_size(4 * GROUP)));

SIMD_INLINE Halves each_over_255(Halves x) {
    x += 128;
    return (x + (x >> 8)) >> 8;
}

SIMD_INLINE Halves blend_halves(Halves below, Halves above, Halves share, Blend blend) {
    if (blend == BLEND_OVER) return each_over_255(below * (255 - share) + above * share);
    Halves sum = below + each_over_255(above * share);
    return (sum | (0 - (sum >> 8))) & 255;
}

// GCC would widen the bytes one at a time.
SIMD_INLINE Pixels load_coverages(const uint8_t *coverages) {
#if SIMD_LANES >= 8
    return (Pixels)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)coverages));
#else
    return (Pixels){coverages[0], coverages[1], coverages[2], coverages[3]};
#endif
}

SIMD_INLINE bool are_opaque(const Color *pixels) {
    uint64_t all = UINT64_MAX, pair;
#pragma GCC unroll 4
    for (int i = 0; i < GROUP; i += 2) {
        memcpy(&pair, pixels + i, sizeof pair);
        all &= pair;
    }
    return !(~all & 0xff000000ff000000);
}

SIMD_INLINE void blend_group(Color *to, const uint8_t *coverages, Halves color, uint16_t alpha, Blend blend) {
    Halves below;
    memcpy(&below, to, sizeof below);
    Pixels coverage = load_coverages(coverages);
    Halves share = each_over_255((Halves)(coverage | coverage << 16) * alpha);
    Halves blended = blend_halves(below & 255, color & 255, share, blend) |
                     blend_halves(below >> 8, color >> 8, share, blend) << 8;
    memcpy(to, &blended, sizeof blended);
}

// For what is at the clip's side, or lies over translucent pixels.
static void paint_slowly(Image *image, PixelBox clip, const PlacedDot *dot, const uint8_t *coverages,
                         int from, int row, Blend blend) {
    int left = dot->column + from, right = left + GROUP;
    left = left > clip.left ? left : clip.left, right = right < clip.right ? right : clip.right;
    if (left < right)
        paint_mask(image, &(Paint){dot->color, blend}, left, row, right - left,
                   coverages + (left - dot->column));
}

SIMD_INLINE void stamp_dot(Image *image, PixelBox clip, const DotMask *mask, const PlacedDot *dot,
                           Blend blend) {
    int top = dot->row > clip.top ? dot->row : clip.top, width = mask->width;
    int bottom = dot->row + dot->height < clip.bottom ? dot->row + dot->height : clip.bottom;
    uint32_t word;
    memcpy(&word, &dot->color, sizeof word);
    Halves color = (Halves)((word | 0xff000000) + (Pixels){0});
    for (int i = 0; i < width; i += GROUP) {
        int column = dot->column + i;
        bool is_inside = column >= clip.left && column + GROUP <= clip.right;
        for (int row = top; row < bottom; row++) {
            const uint8_t *coverages = mask->coverages[row - dot->row];
            if (is_inside && are_opaque(image_row(image, row) + column))
                blend_group(image_row(image, row) + column, coverages + i, color, word >> 24, blend);
            else
                paint_slowly(image, clip, dot, coverages, i, row, blend);
        }
    }
}

SIMD_INLINE void prefetch_dot(const Image *image, PixelBox clip, const PlacedDot *dot) {
    if (dot->row < 0 || dot->row + dot->height > image->height || dot->column < 0 ||
        dot->column >= clip.right)
        return;
    for (int j = 0; j < dot->height; j++) __builtin_prefetch(image_row(image, dot->row + j) + dot->column, 1);
}

void SIMD_NAME(stamp_dots)(Image *image, PixelBox clip, const DotMasks *masks, const PlacedDot *dots,
                           int count, Blend blend) {
    Image own = *image; // a copy, which the compiler knows that no store changes
    for (const PlacedDot *dot = dots; dot < dots + count; dot++) {
        if (dots + count - dot > AHEAD) prefetch_dot(&own, clip, dot + AHEAD);
        if (blend == BLEND_OVER)
            stamp_dot(&own, clip, &masks->of[dot->phase], dot, BLEND_OVER);
        else
            stamp_dot(&own, clip, &masks->of[dot->phase], dot, BLEND_ADD);
    }
}
