#include "field/graph/curve.h"

#include <float.h>

#include "base/memory.h"
#include "field/graph/primitive.h"

static double chord(const CurvePoint *from) {
    return (from[1].output - from->output) / (from[1].input - from->input);
}

// A weighted harmonic mean of the chords on each side, which is never more than 3 times either.
static double inner_slope(const CurvePoint *point) {
    double before = chord(point - 1), after = chord(point);
    if (before * after <= 0) return 0;
    double left = point->input - point[-1].input, right = point[1].input - point->input;
    return 3 * (left + right) / ((left + 2 * right) / before + (2 * left + right) / after);
}

Curve *curve_new(const double *pairs, int count, Error *error) {
    for (int i = 1; i < count; i++) {
        if (pairs[2 * i] - pairs[2 * i - 2] > 1e-100) continue;
        error_set(error, "a curve's inputs must rise, but point %d has %g after %g", i + 1, pairs[2 * i],
                  pairs[2 * i - 2]);
        return NULL;
    }
    Curve *curve = memory_alloc(1, sizeof *curve + count * sizeof(CurvePoint), error);
    if (!curve) return NULL;
    curve->count = count;
    CurvePoint *points = curve->points;
    for (int i = 0; i < count; i++) points[i] = (CurvePoint){pairs[2 * i], pairs[2 * i + 1], 0};
    for (int i = 1; i < count - 1; i++) points[i].slope = inner_slope(&points[i]);
    points[0].slope = chord(points);
    points[count - 1].slope = chord(points + count - 2);
    return curve;
}

// The point that starts the piece which holds the input, or the nearest piece.
static const CurvePoint *piece_at(const Curve *curve, double input) {
    const CurvePoint *first = curve->points;
    for (int pieces = curve->count - 1; pieces > 1; pieces -= pieces / 2)
        if (first[pieces / 2].input <= input) first += pieces / 2;
    return first;
}

double curve_at(const Curve *curve, double input) {
    const CurvePoint *a = piece_at(curve, input), *b = a + 1;
    if (input <= a->input) return a->output;
    if (input >= b->input) return b->output;
    double width = b->input - a->input, t = (input - a->input) / width, straight = chord(a);
    double bulge = t * (1 - t) * ((a->slope - straight) * (1 - t) - (b->slope - straight) * t);
    double value = a->output + width * (straight * t + bulge);
    return lower_of(higher_of(value, lower_of(a->output, b->output)), higher_of(a->output, b->output));
}

double curve_slope_at(const Curve *curve, double input) {
    const CurvePoint *a = piece_at(curve, input), *b = a + 1;
    if (input < a->input || input > b->input) return 0;
    double t = (input - a->input) / (b->input - a->input);
    return 6 * t * (1 - t) * chord(a) + a->slope * (1 - t) * (1 - 3 * t) + b->slope * t * (3 * t - 2);
}

Interval curve_range(const Curve *curve, Interval inputs) {
    Interval range = {INFINITY, -INFINITY};
    const CurvePoint *last = piece_at(curve, inputs.high) + 1;
    for (const CurvePoint *point = piece_at(curve, inputs.low); point <= last; point++)
        range = (Interval){fmin(range.low, point->output), fmax(range.high, point->output)};
    return range;
}

// Each piece only rises or only falls. Its slope is a parabola, which lies between its Bezier control points.
CurveBounds curve_in_interval(const Curve *curve, Interval inputs) {
    CurveBounds bounds = {INTERVAL_EMPTY, INTERVAL_EMPTY};
    if (inputs.low < curve->points[0].input || inputs.high > curve->points[curve->count - 1].input)
        bounds.slopes = (Interval){0, 0};
    const CurvePoint *last = piece_at(curve, inputs.high);
    for (const CurvePoint *a = piece_at(curve, inputs.low); a <= last; a++) {
        double from = fmin(fmax(inputs.low, a->input), a[1].input);
        double to = fmin(fmax(inputs.high, a->input), a[1].input);
        double first = curve_at(curve, from), second = curve_at(curve, to);
        Interval values = {fmin(first, second), fmax(first, second)};
        double rounding = 64 * DBL_EPSILON * (fabs(a->output) + fabs(a[1].output));
        bounds.values = interval_hull(bounds.values, interval_pad(values, rounding));

        double start = curve_slope_at(curve, from), end = curve_slope_at(curve, to);
        Interval slopes = {fmin(start, end), fmax(start, end)};
        slopes = interval_include(slopes, 2 * curve_slope_at(curve, from / 2 + to / 2) - (start + end) / 2);
        double fineness = 1 + fmax(fabs(from), fabs(to)) / (a[1].input - a->input); // the middle is rounded
        bounds.slopes =
            interval_hull(bounds.slopes, interval_pad(slopes, 256 * DBL_EPSILON * fineness * fabs(chord(a))));
    }
    return bounds;
}
