// Goes through the marks from the last to the first. Each opaque fill is painted into a fine mask, and a line
// is drawn only where the mask is still clear. A pixel hides only once it is covered completely, so a line
// along the very edge of a fill stays whole.
#include "image/line_art/plot.h"

#include <stdlib.h>

#include "base/cancel.h"
#include "base/limits.h"
#include "base/memory.h"

enum { MASK_SIDE = 3072, COVERED = 250, SHORTEST_SCRAP = 3 }; // the last is in the mask's pixels

typedef struct {
    double along;
    int winding;
} Crossing;

typedef struct {
    Plot *plot;
    const LineArt *art;
    Image *mask;     // NULL until something hides
    double fineness; // its pixels to one of the image's
    Raster raster;
    List crossings;
    // The stroke that is being drawn.
    PlotPen *pen;
    int first; // of its spots, or -1 while the pen is up
    double length;
    bool was_cut;
} Plotter;

int plot_pen_for(const Plot *plot, Color color) {
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < plot->pen_count; i++) {
        Color own = plot->pens[i].color;
        int r = own.r - color.r, g = own.g - color.g, b = own.b - color.b, apart = r * r + g * g + b * b;
        if (apart < least) nearest = i, least = apart;
    }
    return nearest;
}

void plot_release(Plot *plot) {
    for (int i = 0; i < plot->pen_count; i++) route_release(&plot->pens[i].route);
    memory_free(plot->texts.items);
}

static bool is_hidden(const Plotter *plotter, Point at) {
    const Image *mask = plotter->mask;
    if (!mask) return false;
    int column = (int)clamp_between(at.x * plotter->fineness, 0, mask->width - 1);
    return image_row(mask, (int)clamp_between(at.y * plotter->fineness, 0, mask->height - 1))[column].r >=
           COVERED;
}

static void pen_to(Plotter *plotter, Point at) {
    const Plot *plot = plotter->plot;
    List *spots = &plotter->pen->route.spots;
    Spot spot = {(int32_t)floor((plot->corner.x + at.x * plot->scale) * STEPS_PER_MM + 0.5),
                 (int32_t)floor((plot->corner.y + at.y * plot->scale) * STEPS_PER_MM + 0.5)};
    if (plotter->first < 0) plotter->first = spots->count, plotter->length = 0;
    if (spots->count - plotter->first < 2 ||
        spots_squared_distance(spot, ((Spot *)spots->items)[spots->count - 1]) > 0)
        LIST_APPEND(spots, Spot, spot);
}

// What the mask's coarseness leaves of a hidden line is dropped.
static void pen_up(Plotter *plotter) {
    if (plotter->first < 0) return;
    Route *route = &plotter->pen->route;
    Stroke stroke = {plotter->first, route->spots.count - plotter->first};
    if (stroke.count < 2 || (plotter->was_cut && plotter->length * plotter->fineness < SHORTEST_SCRAP))
        route->spots.count = stroke.first;
    else
        LIST_APPEND(&route->strokes, Stroke, stroke);
    plotter->first = -1;
}

// Returns its length.
static double draw_segment(Plotter *plotter, Point from, Point to) {
    Point way = {to.x - from.x, to.y - from.y};
    double length = sqrt(way.x * way.x + way.y * way.y);
    int steps = plotter->mask ? (int)(2 * length * plotter->fineness) + 1 : 1;
    for (int step = 0; step < steps; step++) {
        Point start = {from.x + way.x * step / steps, from.y + way.y * step / steps};
        bool hidden = is_hidden(plotter, (Point){start.x + way.x / steps / 2, start.y + way.y / steps / 2});
        if (hidden == (plotter->first >= 0)) pen_to(plotter, start);
        plotter->length += hidden ? 0 : length / steps;
        plotter->was_cut |= hidden;
        if (hidden) pen_up(plotter);
    }
    if (plotter->first >= 0) pen_to(plotter, to);
    return length;
}

static void end_line(Plotter *plotter) {
    pen_up(plotter);
    plotter->was_cut = false;
}

static void draw_line(Plotter *plotter, const Mark *mark, const PathPoint *points) {
    double length = 0;
    for (int i = 1; i < mark->count && cancel_reason() == CANCEL_NONE; i++) {
        if (points[i].starts)
            end_line(plotter);
        else
            length += draw_segment(plotter, points[i - 1].at, points[i].at);
    }
    end_line(plotter);
    if (mark->size > 0)
        plotter->pen->length += length, plotter->pen->widths += length * fmin(mark->size, LIMIT_SIDE);
}

static int compare_crossings(const void *first, const void *second) {
    const Crossing *a = first, *b = second;
    return a->along < b->along ? -1 : a->along > b->along ? 1 : b->winding - a->winding;
}

// The line on which x + y is `level`.
static void draw_hatch_line(Plotter *plotter, const Mark *mark, const PathPoint *points, double level) {
    List *found = &plotter->crossings;
    found->count = 0;
    for (int i = 0, start = 0; i < mark->count; i++) {
        if (points[i].starts) start = i;
        Point a = points[i].at, b = points[i + 1 == mark->count || points[i + 1].starts ? start : i + 1].at;
        double before = a.x + a.y - level, after = b.x + b.y - level;
        if ((before < 0) == (after < 0)) continue;
        double along = clamp_between(a.x + (b.x - a.x) * (before / (before - after)), -1e9, 1e9);
        LIST_APPEND(found, Crossing, (Crossing){along, before < 0 ? 1 : -1});
    }
    if (found->count < 2) return;
    Crossing *crossings = found->items;
    qsort(crossings, found->count, sizeof *crossings, compare_crossings);
    for (int i = 0, winding = 0, entry = 0; i < found->count; i++) {
        winding += crossings[i].winding;
        if (mark->rule == RULE_EVENODD ? i % 2 == 0 : winding != 0) continue;
        Point from = {crossings[entry].along, level - crossings[entry].along};
        Point to = {crossings[i].along, level - crossings[i].along};
        if (area_clip_segment(mark->clip, &from, &to)) draw_segment(plotter, from, to);
        end_line(plotter);
        entry = i + 1;
    }
}

static void draw_hatching(Plotter *plotter, const Mark *mark, const PathPoint *points) {
    double spacing = sqrt(2) * plotter->plot->hatch / plotter->plot->scale, low = INFINITY, high = -INFINITY;
    for (int i = 0; i < mark->count; i++) {
        low = fmin(low, points[i].at.x + points[i].at.y);
        high = fmax(high, points[i].at.x + points[i].at.y);
    }
    low = fmax(low, mark->clip.low.x + mark->clip.low.y);
    high = fmin(high, mark->clip.high.x + mark->clip.high.y);
    if (!(low < high)) return;
    for (int k = (int)ceil(low / spacing); k * spacing < high && cancel_reason() == CANCEL_NONE; k++)
        draw_hatch_line(plotter, mark, points, k * spacing);
}

static bool hide_under(Plotter *plotter, const Mark *mark, const PathPoint *points, Error *error) {
    double fineness = plotter->fineness;
    if (!plotter->mask) {
        Point size = plotter->art->whole.high;
        plotter->mask =
            image_new((int)fmax(1, size.x * fineness + 0.01), (int)fmax(1, size.y * fineness + 0.01), error);
        if (!plotter->mask) return false;
        image_fill(plotter->mask, image_box(plotter->mask), (Color){0, 0, 0, 255});
    }
    double sides[] = {mark->clip.low.x, mark->clip.low.y, mark->clip.high.x, mark->clip.high.y};
    int edges[4];
    for (int i = 0; i < 4; i++) edges[i] = (int)clamp_between(sides[i] * fineness + 0.5, 0, MASK_SIDE);
    PixelBox clip =
        box_intersect((PixelBox){edges[0], edges[1], edges[2], edges[3]}, image_box(plotter->mask));
    Path path = {.points = {(void *)points, mark->count}};
    Fill fill = {plotter->mask, clip, &(Transform){fineness, 0, 0, fineness, 0, 0}, mark->rule,
                 &(Paint){COLOR_WHITE, BLEND_ADD}}; // so that two fills that meet leave no seam
    return box_is_empty(clip) || raster_fill(&plotter->raster, &path, &fill, error);
}

static bool draws(const Plot *plot, const Mark *mark) {
    return mark->kind != MARK_FILL || (plot->hatch > 0 && !mark->is_paper);
}

static bool draw_marks(Plotter *plotter, Error *error) {
    Plot *plot = plotter->plot;
    const Mark *marks = plotter->art->marks.items;
    int count = plotter->art->marks.count, first = 0;
    while (first < count && !draws(plot, &marks[first])) first++;
    bool going = true;
    for (int i = count - 1; going && i >= first && progress_step("Hiding lines", count - i, count); i--) {
        const Mark *mark = &marks[i];
        if (mark->kind == MARK_TEXT) {
            if (!is_hidden(plotter, (Point){mark->placing.dx, mark->placing.dy}))
                LIST_APPEND(&plot->texts, int, i);
            continue;
        }
        const PathPoint *points = (const PathPoint *)plotter->art->points.items + mark->first;
        plotter->pen = &plot->pens[plot_pen_for(plot, mark->color)];
        if (draws(plot, mark)) (mark->kind == MARK_LINE ? draw_line : draw_hatching)(plotter, mark, points);
        if (mark->kind == MARK_FILL && mark->hides && i > first)
            going = hide_under(plotter, mark, points, error);
    }
    return progress_end(error) && going && list_check(&plotter->crossings, error) &&
           list_check(&plot->texts, error);
}

bool plot_make(Plot *plot, const LineArt *art, Error *error) {
    Plotter plotter = {plot, art, .fineness = MASK_SIDE / fmax(art->whole.high.x, art->whole.high.y),
                       .first = -1};
    bool done = line_art_check(art, error) && draw_marks(&plotter, error);
    image_free(plotter.mask);
    raster_release(&plotter.raster);
    memory_free(plotter.crossings.items);
    for (int i = 0; done && i < plot->pen_count; i++) done = route_improve(&plot->pens[i].route, error);
    return done;
}
