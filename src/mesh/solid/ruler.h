// One axis of a solid's box: where its samples and vertices lie. Private to src/mesh/solid.
//
// Two chunks must round a vertex that they share to the same place, though each measures its floats from an
// origin of its own. So a coordinate is rounded as a float while floats are at least as fine as the
// `quantum`, about a 512th of a cell, and further from zero to a multiple of that. Neither depends on the
// chunk.
#pragma once

#include <math.h>

#include "base/error.h"
#include "mesh/solid/settings.h"

typedef struct {
    int cells, count; // the count is of samples
    double *samples;  // where the field is read
    float *planes;    // cells + 1 of them, measured from the origin
    double origin;
    double spacing; // to a few bits only, so that neighbouring chunks agree on it
    double quantum; // a power of 2
} Ruler;

// Blocks in an open box have one more sample beyond each end, to see whether the next chunk hides a face.
static inline int ruler_margin(const SolidSettings *settings) {
    return settings->style == SOLID_BLOCKS && !settings->closed;
}

bool ruler_lay(Ruler *ruler, const SolidSettings *settings, int axis, Error *error);
void ruler_free(Ruler *ruler);

static inline float ruler_round(const Ruler *ruler, double coordinate) {
    if (ruler->origin == 0) return (float)coordinate;
    return (float)(rint(coordinate / ruler->quantum) * ruler->quantum - ruler->origin);
}

// The place a share of the way through a cell of a smooth solid. It keeps a thousandth of the cell from both
// ends, even after rounding, so no two vertices coincide and every triangle has an area.
static inline float ruler_between(const Ruler *ruler, int cell, double share) {
    double low = ruler->samples[cell], high = ruler->samples[cell + 1];
    double rounding = (high > -low ? high : -low) * 0x1p-23;
    double gap = ruler->spacing * 0x1p-10 + (rounding < ruler->quantum ? rounding : ruler->quantum);
    double place = low + (high - low) * share;
    place = place > low + gap ? place : low + gap;
    return ruler_round(ruler, place < high - gap ? place : high - gap);
}
