#include "mesh/drape.h"

// In cells: rounding must neither cut off a line along the edge nor split off a sliver.
#define SLACK 1e-6

typedef struct {
    double column, row;
} Place;

static Place place_of(const Grid *grid, const double point[2]) {
    return (Place){(point[0] - grid->from[0]) / (grid->to[0] - grid->from[0]) * (grid->width - 1),
                   (point[1] - grid->from[1]) / (grid->to[1] - grid->from[1]) * (grid->height - 1)};
}

static Place place_between(Place a, Place b, double t) {
    return (Place){a.column + (b.column - a.column) * t, a.row + (b.row - a.row) * t};
}

static double clamped(double value, double high) { return value > 0 ? (value < high ? value : high) : 0; }

// The point at `place` on the plane of the triangle that holds `within`.
static Vec3 surface_point(const Heightfield *field, Place place, Place within) {
    const Grid *grid = field->grid;
    int column = (int)clamped(within.column, grid->width - 2),
        row = (int)clamped(within.row, grid->height - 2);
    place = (Place){clamped(place.column, grid->width - 1), clamped(place.row, grid->height - 1)};
    const float *north = grid_row(grid, row) + column, *south = north + grid->width;
    double u = place.column - column, v = place.row - row;
    double value = within.column - column + within.row - row <= 1
                       ? north[0] * (1 - u - v) + north[1] * u + south[0] * v
                       : south[1] * (u + v - 1) + north[1] * (1 - v) + south[0] * (1 - u);
    double y = value * field->height;
    return (Vec3){heightfield_x(field, place.column), fabs(y) <= HEIGHTFIELD_LIMIT ? (float)y : NAN,
                  heightfield_z(field, place.row)};
}

// Narrows the span to where from + t * (to - from) lies between 0 and `last`, and says whether any is left.
static bool clip(double from, double to, int last, double span[2]) {
    if (!isfinite(to - from) || fmax(from, to) < -SLACK || fmin(from, to) > last + SLACK) return false;
    if (fabs(to - from) <= SLACK) return true;
    double at_first = -from / (to - from), at_last = (last - from) / (to - from);
    span[0] = fmax(span[0], fmin(at_first, at_last));
    span[1] = fmin(span[1], fmax(at_first, at_last));
    return span[0] < span[1];
}

static bool clip_to_grid(const Grid *grid, Place *a, Place *b) {
    double span[2] = {0, 1};
    if (!clip(a->column, b->column, grid->width - 1, span) || !clip(a->row, b->row, grid->height - 1, span))
        return false;
    Place ends[2] = {place_between(*a, *b, span[0]), place_between(*a, *b, span[1])};
    // A segment from very far away is clipped with errors of many cells.
    *a = (Place){clamped(ends[0].column, grid->width - 1), clamped(ends[0].row, grid->height - 1)};
    *b = (Place){clamped(ends[1].column, grid->width - 1), clamped(ends[1].row, grid->height - 1)};
    return true;
}

// The first t after `after` at which from + t * (to - from) is a whole number, or 1 at the end.
static double next_crossing(double from, double to, double after) {
    double step = to - from, now = from + step * after;
    double whole = step > 0 ? floor(now + SLACK) + 1 : ceil(now - SLACK) - 1;
    bool reached = step > 0 ? whole < to - SLACK : whole > to + SLACK;
    return reached ? (whole - from) / step : 1;
}

void drape_point(const Heightfield *field, const double point[2], DrapeSink *sink, void *context) {
    Place place = place_of(field->grid, point), same = place;
    if (!clip_to_grid(field->grid, &place, &same)) return;
    Vec3 draped = surface_point(field, place, place);
    if (!isnan(draped.y)) sink(context, draped);
}

void drape_segment(const Heightfield *field, const double from[2], const double to[2], DrapeSink *sink,
                   void *context) {
    Place a = place_of(field->grid, from), b = place_of(field->grid, to);
    if (!clip_to_grid(field->grid, &a, &b)) return;
    double t = 0;
    while (t < 1) {
        // The cells' diagonals lie where column plus row is whole.
        double next = fmin(fmin(next_crossing(a.column, b.column, t), next_crossing(a.row, b.row, t)),
                           next_crossing(a.column + a.row, b.column + b.row, t));
        Place middle = place_between(a, b, (t + next) / 2);
        Vec3 start = surface_point(field, place_between(a, b, t), middle);
        Vec3 end = surface_point(field, place_between(a, b, next), middle);
        if (!isnan(start.y) && !isnan(end.y)) {
            sink(context, start);
            sink(context, end);
        }
        t = next;
    }
}
