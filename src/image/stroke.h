// Turns a path into the outline of a pen that follows it.
#pragma once

#include "image/path.h"

typedef enum { CAP_BUTT, CAP_ROUND, CAP_SQUARE } Cap;
typedef enum { JOIN_ROUND, JOIN_MITER, JOIN_BEVEL } Join;

typedef struct {
    double width;
    Cap cap;
    Join join;
    double dash[2]; // the lengths of a dash and a gap; solid when the gap is 0
} Pen;

// The outline is to be filled by the nonzero rule.
void stroke_outline(const Path *path, const Pen *pen, Path *outline);
// Keeps the parts of `path` that lie under the pen's dashes.
bool stroke_dashes(const Path *path, const Pen *pen, Path *dashes, Error *error);
