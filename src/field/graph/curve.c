#include "field/graph/curve.h"

#include <float.h>

#include "base/memory.h"
#include "field/graph/curve_piece.h"

// A weighted harmonic mean of the chords on each side, which is never more than 3 times either.
static double inner_slope(const CurvePoint *point) {
    double before = point[-1].chord, after = point->chord;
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
    for (int i = 0; i < count; i++) points[i] = (CurvePoint){pairs[2 * i], pairs[2 * i + 1]};
    for (CurvePoint *a = points; a < points + count - 1; a++)
        a->chord = (a[1].output - a->output) / (a[1].input - a->input);
    for (int i = 1; i < count - 1; i++) points[i].slope = inner_slope(&points[i]);
    points[0].slope = points[0].chord;
    points[count - 1].slope = points[count - 2].chord;
    return curve;
}

// The point that starts the piece which holds the input, or the nearest piece.
static const CurvePoint *curve_find(const Curve *curve, double input) {
    const CurvePoint *first = curve->points;
    for (int pieces = curve->count - 1; pieces > 1; pieces -= pieces / 2)
        first = curve_halve(first, pieces, input);
    return first;
}

static CurvePiece piece_at(const Curve *curve, double input) {
    const CurvePoint *a = curve_find(curve, input), *b = a + 1;
    return (CurvePiece){a->input, b->input, a->output, b->output, a->slope, b->slope, a->chord};
}

double curve_at(const Curve *curve, double input) {
    CurvePiece piece = piece_at(curve, input);
    return curve_piece_value(piece, input, curve_piece_share(piece.from, piece.to - piece.from, input));
}

double curve_slope_at(const Curve *curve, double input) {
    CurvePiece piece = piece_at(curve, input);
    return curve_piece_slope(piece, input, curve_piece_share(piece.from, piece.to - piece.from, input));
}

Interval curve_range(const Curve *curve, Interval inputs) {
    Interval range = {INFINITY, -INFINITY};
    const CurvePoint *last = curve_find(curve, inputs.high) + 1;
    for (const CurvePoint *point = curve_find(curve, inputs.low); point <= last; point++)
        range = (Interval){fmin(range.low, point->output), fmax(range.high, point->output)};
    return range;
}

// Each piece only rises or only falls. Its slope is a parabola, which lies between its Bezier control points.
CurveBounds curve_in_interval(const Curve *curve, Interval inputs) {
    CurveBounds bounds = {INTERVAL_EMPTY, INTERVAL_EMPTY};
    if (inputs.low < curve->points[0].input || inputs.high > curve->points[curve->count - 1].input)
        bounds.slopes = (Interval){0, 0};
    const CurvePoint *last = curve_find(curve, inputs.high);
    for (const CurvePoint *a = curve_find(curve, inputs.low); a <= last; a++) {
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
            interval_hull(bounds.slopes, interval_pad(slopes, 256 * DBL_EPSILON * fineness * fabs(a->chord)));
    }
    return bounds;
}
