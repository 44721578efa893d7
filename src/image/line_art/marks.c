#include "image/line_art/marks.h"

#include "base/memory.h"

static Area area_of(PixelBox box) { return (Area){{box.left, box.top}, {box.right, box.bottom}}; }

static Area area_overlap(Area a, Area b) {
    return (Area){{fmax(a.low.x, b.low.x), fmax(a.low.y, b.low.y)},
                  {fmin(a.high.x, b.high.x), fmin(a.high.y, b.high.y)}};
}

static Area area_include(Area a, Point p) {
    return (Area){{fmin(a.low.x, p.x), fmin(a.low.y, p.y)}, {fmax(a.high.x, p.x), fmax(a.high.y, p.y)}};
}

// To within the half pixel by which a clip is rounded.
static bool area_covers(Area a, Area b) {
    return a.low.x <= b.low.x + 0.5 && a.low.y <= b.low.y + 0.5 && a.high.x >= b.high.x - 0.5 &&
           a.high.y >= b.high.y - 0.5;
}

static Point corner_of(Area a, int turn) {
    return (Point){turn == 1 || turn == 2 ? a.high.x : a.low.x, turn >= 2 ? a.high.y : a.low.y};
}

static const Area NOWHERE = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

// Liang and Barsky's method: each side leaves a range of the way along the segment.
bool area_clip_segment(Area area, Point *from, Point *to) {
    Point start = *from, way = {to->x - from->x, to->y - from->y};
    const double rates[] = {-way.x, way.x, -way.y, way.y};
    const double rooms[] = {start.x - area.low.x, area.high.x - start.x, start.y - area.low.y,
                            area.high.y - start.y};
    double enter = 0, leave = 1;
    for (int side = 0; side < 4; side++) {
        if (!isfinite(rates[side]) || (rates[side] == 0 && rooms[side] < 0)) return false;
        if (rates[side] < 0) enter = fmax(enter, rooms[side] / rates[side]);
        if (rates[side] > 0) leave = fmin(leave, rooms[side] / rates[side]);
    }
    if (enter >= leave) return false;
    Point *ends[] = {from, to};
    for (int end = 0; end < 2; end++) {
        double t = end ? leave : enter;
        if (t != end)
            *ends[end] = (Point){clamp_between(start.x + way.x * t, area.low.x, area.high.x),
                                 clamp_between(start.y + way.y * t, area.low.y, area.high.y)};
    }
    return true;
}

LineArt *line_art_new(PixelBox whole, Color paper, Error *error) {
    LineArt *art = memory_alloc(1, sizeof *art, error);
    if (art) *art = (LineArt){.whole = area_of(whole), .paper = paper, .panel = NOWHERE};
    return art;
}

void line_art_free(LineArt *art) {
    if (!art) return;
    memory_free(art->marks.items);
    memory_free(art->points.items);
    memory_free(art->text.items);
    memory_free(art);
}

bool line_art_check(const LineArt *art, Error *error) {
    return list_check(&art->marks, error) && list_check(&art->points, error) && list_check(&art->text, error);
}

// Ends a mark whose points have just been added.
static void add_mark(LineArt *art, Mark mark) {
    mark.count = art->points.count - mark.first;
    if (mark.count > 0) LIST_APPEND(&art->marks, Mark, mark);
}

static void add_point(LineArt *art, Point at, bool starts) {
    LIST_APPEND(&art->points, PathPoint, (PathPoint){at, starts});
}

static void add_clearing(LineArt *art, Area area, Color color) {
    if (area_covers(area, art->whole)) {
        list_reset(&art->marks), list_reset(&art->points), list_reset(&art->text);
        art->paper = color, art->panel = NOWHERE, art->has_pixels = false;
        return;
    }
    Mark mark = {MARK_FILL, color, art->points.count, .clip = area, .hides = true, .is_paper = true};
    for (int turn = 0; turn < 4; turn++) add_point(art, corner_of(area, turn), turn == 0);
    add_mark(art, mark);
    art->panel = area, art->panel_paper = color;
}

void line_art_clear(LineArt *art, PixelBox box, Color color) {
    if (!box_is_empty(box)) add_clearing(art, area_of(box), color);
}

static bool is_paper(const LineArt *art, Placing placing) {
    Color paper = area_covers(art->panel, area_of(placing.clip)) ? art->panel_paper : art->paper;
    Color ink = placing.paint.color;
    return paper.a > 0 && ink.r == paper.r && ink.g == paper.g && ink.b == paper.b &&
           placing.paint.blend == BLEND_OVER;
}

static bool is_opaque(Paint paint) { return paint.color.a == 255 && paint.blend == BLEND_OVER; }
static bool shows(Placing placing) { return placing.paint.color.a > 0 && !box_is_empty(placing.clip); }

// With `closes_all`, each contour goes back to its start, as the edge of a fill does.
static void add_line(LineArt *art, Mark mark, const PathPoint *points, int count, bool closes_all,
                     Placing placing) {
    mark.first = art->points.count;
    Point pen = {NAN, NAN};
    for (int i = 0, start = 0; i < count; i++) {
        if (points[i].starts) start = i;
        bool is_last = i + 1 == count || points[i + 1].starts;
        if (is_last && !closes_all && !points[i].closes && i > start) continue;
        Point from = transform_point(placing.transform, points[i].at);
        Point to = transform_point(placing.transform, points[is_last ? start : i + 1].at);
        if (!area_clip_segment(area_of(placing.clip), &from, &to)) continue;
        if (from.x != pen.x || from.y != pen.y) add_point(art, from, true);
        add_point(art, pen = to, false);
    }
    add_mark(art, mark);
}

static void add_fill(LineArt *art, Mark mark, const PathPoint *points, int count,
                     const Transform *transform) {
    mark.first = art->points.count;
    for (int i = 0; i < count; i++)
        add_point(art, transform_point(transform, points[i].at), points[i].starts);
    add_mark(art, mark);
}

// Whether the path is an upright rectangle over all of the clip.
static bool is_backdrop(const PathPoint *points, int count, Placing placing) {
    Area bounds = NOWHERE;
    for (int i = 0; count == 4 && i < count; i++) {
        Point at = transform_point(placing.transform, points[i].at);
        Point next = transform_point(placing.transform, points[(i + 1) % 4].at);
        if (at.x != next.x && at.y != next.y) return false;
        bounds = area_include(bounds, at);
    }
    return area_covers(bounds, area_of(placing.clip));
}

void line_art_fill(LineArt *art, const Path *path, FillRule rule, bool has_stroke, Placing placing) {
    const PathPoint *points = path->points.items;
    if (!shows(placing)) return;
    if (is_backdrop(points, path->points.count, placing)) {
        if (is_opaque(placing.paint)) line_art_clear(art, placing.clip, placing.paint.color);
        return;
    }
    Mark mark = {MARK_FILL,
                 placing.paint.color,
                 .clip = area_of(placing.clip),
                 .rule = rule,
                 .hides = is_opaque(placing.paint),
                 .is_paper = is_paper(art, placing)};
    add_fill(art, mark, points, path->points.count, placing.transform);
    if (!has_stroke && !mark.is_paper)
        add_line(art, (Mark){MARK_LINE, mark.color}, points, path->points.count, true, placing);
}

static double magnification(const Transform *t) { return sqrt(fabs(t->xx * t->yy - t->xy * t->yx)); }

void line_art_stroke(LineArt *art, const Path *path, const Path *outline, double width, Placing placing) {
    if (!shows(placing) || width == 0 || outline->points.count == 0) return;
    if (is_paper(art, placing))
        line_art_fill(art, outline, RULE_NONZERO, true, placing);
    else
        add_line(art,
                 (Mark){MARK_LINE, placing.paint.color, .size = width * magnification(placing.transform)},
                 path->points.items, path->points.count, false, placing);
}

void line_art_text(LineArt *art, Mark mark, const char *text, size_t length, Placing placing) {
    mark.placing = transform_compose(placing.transform, mark.placing);
    Point origin = {mark.placing.dx, mark.placing.dy};
    double em = mark.size * magnification(&mark.placing);
    if (!shows(placing) || length == 0 || !(em > 0 && em < 1e8) ||
        !area_covers(area_of(placing.clip), (Area){origin, origin}))
        return;
    mark.kind = MARK_TEXT, mark.color = placing.paint.color, mark.first = art->text.count;
    for (size_t i = 0; i < length && !art->text.failed; i++) LIST_APPEND(&art->text, char, text[i]);
    mark.count = art->text.count - mark.first;
    LIST_APPEND(&art->marks, Mark, mark);
}

// Its bounds, under a rotation.
static Area placed_area(Area area, Placing placing) {
    Area bounds = NOWHERE;
    for (int turn = 0; turn < 4; turn++)
        bounds = area_include(bounds, transform_point(placing.transform, corner_of(area, turn)));
    return area_overlap(bounds, area_of(placing.clip));
}

static void place_paper(LineArt *art, const LineArt *source, Placing placing) {
    PathPoint corners[4];
    for (int turn = 0; turn < 4; turn++)
        corners[turn] = (PathPoint){corner_of(source->whole, turn), turn == 0};
    if (is_backdrop(corners, 4, placing))
        line_art_clear(art, placing.clip, source->paper);
    else
        add_fill(art, (Mark){MARK_FILL, .clip = area_of(placing.clip), .hides = true, .is_paper = true},
                 corners, 4, placing.transform);
}

void line_art_place(LineArt *art, const LineArt *source, Placing placing) {
    if (!shows(placing)) return;
    bool can_hide = is_opaque(placing.paint);
    if (can_hide && source->paper.a == 255) place_paper(art, source, placing);
    art->has_pixels |= source->has_pixels;
    art->marks.failed |= source->marks.failed || source->points.failed || source->text.failed;
    for (int i = 0; i < source->marks.count; i++) {
        Mark mark = ((const Mark *)source->marks.items)[i];
        placing.paint.color = mark.color;
        if (mark.kind == MARK_TEXT) {
            line_art_text(art, mark, (const char *)source->text.items + mark.first, mark.count, placing);
            continue;
        }
        const PathPoint *points = (const PathPoint *)source->points.items + mark.first;
        if (mark.kind == MARK_LINE) {
            mark.size *= magnification(placing.transform);
            add_line(art, mark, points, mark.count, false, placing);
        } else {
            mark.clip = placed_area(mark.clip, placing), mark.hides &= can_hide;
            add_fill(art, mark, points, mark.count, placing.transform);
        }
    }
}
