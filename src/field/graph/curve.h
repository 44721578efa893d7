// A smooth curve through points that never overshoots them (Fritsch and Butland's monotone cubic).
#pragma once

#include "base/error.h"
#include "base/interval.h"

enum { CURVE_MAX_POINTS = 256 };

typedef struct {
    double input, output, slope;
    double chord; // the slope of the straight line to the next point
} CurvePoint;

typedef struct {
    int count;
    CurvePoint points[];
} Curve;

// From 2 or more pairs of input and output. Free it with memory_free.
Curve *curve_new(const double *pairs, int count, Error *error);

// The point that starts the piece which holds the input, or the nearest piece.
static inline const CurvePoint *curve_find(const Curve *curve, double input) {
    const CurvePoint *first = curve->points;
    for (int pieces = curve->count - 1; pieces > 1; pieces -= pieces / 2)
        first += first[pieces / 2].input <= input ? pieces / 2 : 0;
    return first;
}

double curve_at(const Curve *curve, double input);
double curve_slope_at(const Curve *curve, double input);
Interval curve_range(const Curve *curve, Interval inputs);

typedef struct {
    Interval values, slopes;
} CurveBounds;

// Closer than curve_range, which takes whole pieces.
CurveBounds curve_in_interval(const Curve *curve, Interval inputs);
