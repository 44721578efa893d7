#include "image/path.h"

#include "base/portable_math.h"

static const double TOLERANCE = 0.03; // how far a straight piece may stray from its curve, in real pixels
enum { MAX_PIECES = 1024 };           // of one curve

// Points that differ only by rounding would give a stroke a corner with a random direction.
static bool same(const Path *path, Point a, Point b) {
    return (fabs(a.x - b.x) + fabs(a.y - b.y)) * path->magnification < 1e-6;
}

static Point between(Point a, Point b, double t) {
    return (Point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}
static PathPoint *point_at(const Path *path, int index) { return (PathPoint *)path->points.items + index; }

void path_reset(Path *path, double magnification) {
    list_reset(&path->points);
    path->contour_start = 0;
    path->lifted = false;
    path->magnification = magnification;
}

void path_lift(Path *path) { path->lifted = true; }

void path_move(Path *path, Point to) {
    path->lifted = false;
    LIST_APPEND(&path->points, PathPoint, (PathPoint){to, .starts = true});
    if (!path->points.failed) path->contour_start = path->points.count - 1;
}

// Where the pen is, having opened a contour if none is open: at the last one's start, or else at `fallback`.
static Point pen_position(Path *path, Point fallback) {
    if (path->points.count > 0 && !path->lifted) {
        const PathPoint *last = point_at(path, path->points.count - 1);
        if (!last->closes) return last->at;
        fallback = point_at(path, path->contour_start)->at;
    }
    path_move(path, fallback);
    return fallback;
}

void path_line(Path *path, Point to) {
    if (!same(path, pen_position(path, to), to)) LIST_APPEND(&path->points, PathPoint, (PathPoint){to});
}

void path_close(Path *path) {
    int last = path->points.count - 1;
    if (last < 0) return;
    if (last > path->contour_start &&
        same(path, point_at(path, last)->at, point_at(path, path->contour_start)->at))
        path->points.count = last--;
    point_at(path, last)->closes = true;
}

// A piece that spans 1/n of a curve strays by at most its second derivative over 8 n^2.
static int pieces_for(const Path *path, double second_derivative, int least) {
    double pieces = sqrt(second_derivative * path->magnification / (8 * TOLERANCE));
    return (int)clamp_between(pieces + 1, least, MAX_PIECES);
}

static double bend(Point a, Point b, Point c) {
    return fabs(a.x - 2 * b.x + c.x) + fabs(a.y - 2 * b.y + c.y);
}

void path_cubic(Path *path, Point first_control, Point second_control, Point to) {
    Point from = pen_position(path, first_control);
    double sharpest =
        fmax(bend(from, first_control, second_control), bend(first_control, second_control, to));
    int pieces = pieces_for(path, 6 * sharpest, 1);
    for (int piece = 1; piece < pieces; piece++) {
        double t = (double)piece / pieces;
        Point a = between(from, first_control, t), b = between(first_control, second_control, t);
        Point c = between(second_control, to, t);
        path_line(path, between(between(a, b, t), between(b, c, t), t));
    }
    path_line(path, to);
}

void path_quad(Path *path, Point control, Point to) {
    Point from = pen_position(path, control);
    path_cubic(path, between(from, control, 2.0 / 3), between(to, control, 2.0 / 3), to);
}

static Point direction_at(double angle) { return (Point){portable_cos(angle), portable_sin(angle)}; }
static Point turned(Point p, Point by) { return (Point){p.x * by.x - p.y * by.y, p.x * by.y + p.y * by.x}; }

static void add_arc(Path *path, Point center, double radius, Point spoke, double sweep) {
    int pieces = pieces_for(path, radius * sweep * sweep, 2);
    Point step = direction_at(sweep / pieces);
    for (int piece = 0; piece <= pieces; piece++, spoke = turned(spoke, step))
        path_line(path, (Point){center.x + radius * spoke.x, center.y + radius * spoke.y});
}

void path_arc(Path *path, Point center, double radius, double from, double sweep) {
    if (radius < 0) return;
    add_arc(path, center, radius, direction_at(from), clamp_between(sweep, -2 * PI, 2 * PI));
}

void path_ellipse(Path *path, Point center, Point radii) {
    if (radii.x < 0 || radii.y < 0) return;
    int pieces = (pieces_for(path, fmax(radii.x, radii.y) * 2 * PI * PI, 8) + 3) & ~3;
    Point step = direction_at(2 * PI / pieces);
    // The corners lie just outside the curve, so that the polygon has the ellipse's own area.
    Point spoke = {sqrt(2 * PI / pieces / step.y), 0};
    path_move(path, (Point){center.x + radii.x * spoke.x, center.y});
    for (int piece = 1; piece < pieces; piece++) {
        spoke = turned(spoke, step);
        path_line(path, (Point){center.x + radii.x * spoke.x, center.y + radii.y * spoke.y});
    }
    path_close(path);
}

void path_rect(Path *path, double x, double y, double width, double height, double radius) {
    radius = clamp_between(radius, 0, fmin(fabs(width), fabs(height)) / 2);
    double left = fmin(x, x + width) + radius, right = fmax(x, x + width) - radius;
    double top = fmin(y, y + height) + radius, bottom = fmax(y, y + height) - radius;
    const Point centers[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    const Point spokes[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    path_move(path, (Point){left - radius, top});
    for (int corner = 0; corner < 4; corner++) {
        if (radius > 0)
            add_arc(path, centers[corner], radius, spokes[corner], PI / 2);
        else
            path_line(path, centers[corner]);
    }
    path_close(path);
}

int path_contour_length(const Path *path, int start) {
    int end = start + 1;
    while (end < path->points.count && !point_at(path, end)->starts) end++;
    return end - start;
}
