// Fills an outline, giving each pixel the share of its area that lies inside.
#pragma once

#include "image/paint.h"
#include "image/path.h"

typedef enum { RULE_NONZERO, RULE_EVENODD } FillRule;

// Working memory, kept from one fill to the next. It starts zeroed.
typedef struct {
    List edges;
    float *cells; // all zero between fills
    size_t cell_count;
} Raster;

typedef struct {
    Image *target;
    PixelBox clip; // inside the target
    const Transform *transform;
    FillRule rule;
    const Paint *paint;
} Fill;

bool raster_fill(Raster *raster, const Path *path, const Fill *fill, Error *error);
void raster_release(Raster *raster);
