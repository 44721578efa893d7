// A surface is a weighted sum of the samples nearby, and its slope is one of the differences between them.
#include "grid/surface_bounds.h"

#include <float.h>

#define SNAP 1e-9 // more than surface.c moves a place to put it on a sample

// The samples along one axis that have any weight.
typedef struct {
    int first, count;
    double reach; // of the box, in samples
    bool reaches_edge;
} Span;

static Span span_of(const Surface *surface, int axis, Interval box) {
    const Grid *grid = surface->grid;
    int count = axis == 0 ? grid->width : grid->height, period = grid_period(grid, axis);
    double spacing = grid_spacing(grid, axis);
    if (spacing == 0) return (Span){0, 1, 0, true};
    double a = (box.low - grid->from[axis]) / spacing, b = (box.high - grid->from[axis]) / spacing;
    Interval index = {fmin(a, b), fmax(a, b)};
    index = interval_pad(index, SNAP + 4 * DBL_EPSILON * interval_magnitude(index));
    if (!(interval_magnitude(index) < 0x1p50)) return (Span){0, count + 1, INFINITY, true};
    Span span = {.reach = interval_radius(index)};
    if (!period) {
        span.reaches_edge = index.low < 0 || index.high >= count - 1;
        index = (Interval){fmin(fmax(index.low, 0), count - 1), fmin(fmax(index.high, 0), count - 1)};
    }
    int outer = surface->interpolation == INTERPOLATE_CUBIC;
    double first = floor(index.low) - outer, last = floor(index.high) + 1 + outer;
    span.first = (int)(period ? fmod(first, period) : first);
    span.count = (int)fmin(last - first + 1, count + 3);
    return span;
}

static Interval widen_by_share(Interval range, double share) {
    return interval_pad(range, (range.high - range.low) * share);
}

// The differences between neighbours stand in for the slopes, until they are scaled.
static SurfaceBounds read_samples(const Grid *grid, const Span spans[2]) {
    SurfaceBounds found = {INTERVAL_EMPTY, {INTERVAL_EMPTY, INTERVAL_EMPTY}};
    const float *above = NULL;
    for (int j = 0; j < spans[1].count; j++) {
        const float *row = grid_row(grid, grid_inside(grid, 1, spans[1].first + j));
        double before = NAN;
        for (int i = 0; i < spans[0].count; i++) {
            int column = grid_inside(grid, 0, spans[0].first + i);
            double value = row[column];
            found.has_voids |= !isfinite(value);
            found.values = interval_include(found.values, value);
            found.slopes[0] = interval_include(found.slopes[0], value - before);
            if (above) found.slopes[1] = interval_include(found.slopes[1], value - above[column]);
            before = value;
        }
        above = row;
    }
    return found;
}

SurfaceBounds surface_in_box(const Surface *surface, const Interval box[2]) {
    Span spans[2] = {span_of(surface, 0, box[0]), span_of(surface, 1, box[1])};
    SurfaceBounds bounds = read_samples(surface->grid, spans);
    if (!interval_is_finite(bounds.values))
        return (SurfaceBounds){INTERVAL_ALL, {INTERVAL_ALL, INTERVAL_ALL}, true};
    bool is_cubic = surface->interpolation == INTERPOLATE_CUBIC;
    bool is_stepped = surface->interpolation == INTERPOLATE_NEAREST;
    double rounding = is_stepped ? 0 : 64 * DBL_EPSILON * interval_magnitude(bounds.values),
           change = rounding;
    // The sizes of a cubic's weights add up to at most 5/4, and those of its slope's, taken as weights of the
    // differences, to 3/2. Weights that add up to 1, and their sizes to s, overshoot by (s - 1) / 2.
    bounds.values = interval_pad(widen_by_share(bounds.values, is_cubic ? 9.0 / 32 : 0), rounding);
    for (int axis = 0; axis < 2; axis++) {
        Interval slope = is_stepped ? INTERVAL_EMPTY : bounds.slopes[axis];
        if (spans[axis].reaches_edge || slope.low > slope.high) slope = interval_include(slope, 0);
        slope = interval_pad(widen_by_share(slope, is_cubic ? 7.0 / 16 : 0), rounding);
        change += interval_magnitude(slope) * spans[axis].reach + rounding;
        double spacing = grid_spacing(surface->grid, axis);
        double a = spacing == 0 ? 0 : slope.low / spacing, b = spacing == 0 ? 0 : slope.high / spacing;
        bounds.slopes[axis] = (Interval){fmin(a, b), fmax(a, b)};
    }
    if (!is_stepped && !bounds.has_voids && isfinite(change)) {
        double middle = surface_at(surface, (double[]){interval_middle(box[0]), interval_middle(box[1])});
        bounds.values = interval_overlap(bounds.values, interval_around(middle, change));
    }
    return bounds;
}
