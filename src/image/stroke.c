#include "image/stroke.h"

#include "base/portable_math.h"

enum { MAX_DASHES = 100000 };
static const double MITER_LIMIT = 4; // in half widths, as in SVG

typedef struct {
    Point direction; // of unit length
    double length;
} Leg;

typedef struct {
    const PathPoint *points;
    int count;
    bool closed;
} Contour;

static Contour contour_at(const Path *path, int start) {
    const PathPoint *points = (const PathPoint *)path->points.items + start;
    int count = path_contour_length(path, start);
    return (Contour){points, count, points[count - 1].closes && count > 2};
}

static Leg leg_between(Point from, Point to) {
    double x = to.x - from.x, y = to.y - from.y, length = sqrt(x * x + y * y);
    return length > 0 ? (Leg){{x / length, y / length}, length} : (Leg){{1, 0}, 0};
}

static Point moved(Point from, Point direction, double distance) {
    return (Point){from.x + direction.x * distance, from.y + direction.y * distance};
}

static Point left_of(Leg leg) { return (Point){leg.direction.y, -leg.direction.x}; }

// Adds the left edge of the pen where it turns a corner.
static void add_join(Path *outline, const Pen *pen, Point corner, Leg in, Leg out) {
    double half = pen->width / 2;
    Point before = left_of(in), after = left_of(out);
    double sine = before.x * after.y - before.y * after.x, cosine = before.x * after.x + before.y * after.y;
    bool outside = sine >= 0, edges_meet;
    if (!outside)
        edges_meet = -2 * half * sine <= fmin(in.length, out.length) * (1 + cosine);
    else if (pen->join == JOIN_MITER)
        edges_meet = (1 + cosine) * MITER_LIMIT * MITER_LIMIT >= 2;
    else // so slight a turn that every kind of join looks the same
        edges_meet = cosine > 0.5 && half * outline->magnification * (1 - cosine) < 0.15;

    if (edges_meet && cosine > -0.9999) {
        path_line(outline,
                  moved(corner, (Point){before.x + after.x, before.y + after.y}, half / (1 + cosine)));
    } else if (outside && pen->join == JOIN_ROUND) {
        path_arc(outline, corner, half, portable_atan2(before.y, before.x),
                 portable_atan2(fabs(sine), cosine));
    } else {
        path_line(outline, moved(corner, before, half));
        if (!outside) path_line(outline, corner);
        path_line(outline, moved(corner, after, half));
    }
}

// Goes round the end of a leg, from its left edge to its right.
static void add_cap(Path *outline, const Pen *pen, Point end, Leg leg) {
    double half = pen->width / 2;
    Point left = left_of(leg);
    if (pen->cap == CAP_ROUND) {
        path_arc(outline, end, half, portable_atan2(left.y, left.x), PI);
        return;
    }
    if (pen->cap == CAP_SQUARE) end = moved(end, leg.direction, half);
    path_line(outline, moved(end, left, half));
    path_line(outline, moved(end, left, -half));
}

static Point vertex(Contour contour, int index, bool backwards) {
    index %= contour.count;
    return contour.points[backwards ? contour.count - 1 - index : index].at;
}

// Walks the contour one way, adding its left edge and, if it is open, the cap at the far end.
static void add_side(Path *outline, const Pen *pen, Contour contour, bool backwards) {
    Leg in = leg_between(vertex(contour, 0, backwards), vertex(contour, 1, backwards));
    if (contour.count == 1 && backwards) in.direction.x = -1;
    int corners = contour.closed ? contour.count : contour.count - 2;
    for (int index = 1; index <= corners; index++) {
        Point corner = vertex(contour, index, backwards);
        Leg out = leg_between(corner, vertex(contour, index + 1, backwards));
        add_join(outline, pen, corner, in, out);
        in = out;
    }
    if (!contour.closed) add_cap(outline, pen, vertex(contour, contour.count - 1, backwards), in);
}

void stroke_outline(const Path *path, const Pen *pen, Path *outline) {
    path_reset(outline, path->magnification);
    for (int start = 0; start < path->points.count;) {
        Contour contour = contour_at(path, start);
        path_lift(outline);
        add_side(outline, pen, contour, false);
        if (contour.closed) path_lift(outline);
        add_side(outline, pen, contour, true);
        start += contour.count;
    }
}

// `budget` counts down the dashes and gaps that may still begin.
static bool add_dashes(Path *dashes, const Pen *pen, Contour contour, int *budget) {
    bool drawing = true;
    double remaining = pen->dash[0];
    path_move(dashes, contour.points[0].at);
    for (int index = 0; index < contour.count - !contour.closed; index++) {
        Point from = vertex(contour, index, false), to = vertex(contour, index + 1, false);
        Leg leg = leg_between(from, to);
        double covered = 0;
        while (leg.length - covered > remaining) {
            if (--*budget < 0) return false;
            covered += remaining;
            (drawing ? path_line : path_move)(dashes, moved(from, leg.direction, covered));
            drawing = !drawing;
            remaining = pen->dash[drawing ? 0 : 1];
        }
        remaining -= leg.length - covered;
        if (drawing) path_line(dashes, to);
    }
    return true;
}

bool stroke_dashes(const Path *path, const Pen *pen, Path *dashes, Error *error) {
    path_reset(dashes, path->magnification);
    int budget = 2 * MAX_DASHES;
    for (int start = 0; start < path->points.count;) {
        Contour contour = contour_at(path, start);
        if (!add_dashes(dashes, pen, contour, &budget))
            return error_set(error, "a stroke may have at most %d dashes", MAX_DASHES);
        start += contour.count;
    }
    return list_check(&dashes->points, error);
}
