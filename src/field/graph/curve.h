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

// One step of the search for an input's piece: the first point of the half of these pieces that holds it.
static inline const CurvePoint *curve_halve(const CurvePoint *first, int pieces, double input) {
    return first + (first[pieces / 2].input <= input ? pieces / 2 : 0);
}

double curve_at(const Curve *curve, double input);
double curve_slope_at(const Curve *curve, double input);
Interval curve_range(const Curve *curve, Interval inputs);

typedef struct {
    Interval values, slopes;
} CurveBounds;

// Closer than curve_range, which takes whole pieces.
CurveBounds curve_in_interval(const Curve *curve, Interval inputs);
