// Putting colour on runs of pixels. Blending is in sRGB, as on the web.
#pragma once

#include "base/cpu.h"
#include "image/image.h"
#include "image/transform.h"

typedef enum { BLEND_OVER, BLEND_ADD } Blend;

typedef struct {
    Color color; // with a source, only the alpha counts
    Blend blend;
    const Image *source; // may be NULL
    Transform to_source; // from the target's pixels to the source's
    bool smooth;
} Paint;

// Paints `count` pixels from (x, y) rightwards, all with one coverage of 0 to 255.
void paint_span(Image *target, const Paint *paint, int x, int y, int count, unsigned coverage);
// The same with a coverage for each pixel, for a paint with no source.
void paint_mask(Image *target, const Paint *paint, int x, int y, int count, const uint8_t *coverages);

// x / 255, rounded, for x up to 255 * 255.
static inline unsigned over_255(unsigned x) { return (x + 128 + ((x + 128) >> 8)) >> 8; }

// Blends the pixels `from` (or with no `from`, `color`) at `alpha` over `to`, as far as it can go in whole
// vectors of opaque pixels. Returns how many it did.
typedef int BlendKernel(Color *to, const Color *from, Color color, unsigned alpha, int count);
CPU_DECLARE(BlendKernel, blend_over_opaque);

// Reads the source under `count` pixels of the target from (x, y). It writes whole vectors.
typedef void SampleKernel(const Paint *paint, int x, int y, int count, Color *samples);
CPU_DECLARE(SampleKernel, sample_source);
