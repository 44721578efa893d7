// Each edge adds to a row of cells the change in covered area that it causes there, so a running sum along
// the row is the coverage. This is the method of libart and FreeType.
#include "image/raster.h"

#include <string.h>

#include "base/cancel.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/stamp.h"

enum {
    BAND_ROWS = 32, // filled at a time, so that the cells stay in cache
    EDGES_PER_POLL = 1024,
};

typedef struct {
    float x, top, bottom; // x is at the top; all are from the corner of the shape's box
    float slope, sign;
} Edge;

typedef struct {
    float *cells;
    int width, stride, top, bottom;
    int first[BAND_ROWS], last[BAND_ROWS]; // the cells of each row that were touched
} Band;

static Point place(const Transform *transform, Point point) {
    point = transform_point(transform, point);
    return (Point){clamp_between(point.x, -LIMIT_COORDINATE, LIMIT_COORDINATE),
                   clamp_between(point.y, -LIMIT_COORDINATE, LIMIT_COORDINATE)};
}

static PixelBox bounds_of(const Path *path, const Fill *fill) {
    Point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int index = 0; index < path->points.count; index++) {
        Point p = place(fill->transform, ((const PathPoint *)path->points.items)[index].at);
        low = (Point){p.x < low.x ? p.x : low.x, p.y < low.y ? p.y : low.y};
        high = (Point){p.x > high.x ? p.x : high.x, p.y > high.y ? p.y : high.y};
    }
    PixelBox clip = fill->clip;
    return (PixelBox){(int)clamp_between(low.x, clip.left, clip.right),
                      (int)clamp_between(low.y, clip.top, clip.bottom),
                      (int)clamp_between(high.x + 1, clip.left, clip.right),
                      (int)clamp_between(high.y + 1, clip.top, clip.bottom)};
}

static void add_piece(List *edges, Point top, Point bottom, double width, float sign) {
    double from = clamp_between(top.x, 0, width), to = clamp_between(bottom.x, 0, width),
           rise = bottom.y - top.y;
    if (rise > 1e-9) LIST_APPEND(edges, Edge, (Edge){from, top.y, bottom.y, (to - from) / rise, sign});
}

// Cuts a line to the box. What lies to one side is flattened onto that side, where it still counts as a
// crossing.
static void add_edge(List *edges, Point a, Point b, Point size) {
    float sign = a.y < b.y ? 1 : -1;
    Point top = sign > 0 ? a : b, bottom = sign > 0 ? b : a;
    if (bottom.y <= 0 || top.y >= size.y || bottom.y - top.y <= 1e-9) return;
    double slope = (bottom.x - top.x) / (bottom.y - top.y);
    if (top.y < 0) top = (Point){top.x - top.y * slope, 0};
    if (bottom.y > size.y) bottom = (Point){top.x + (size.y - top.y) * slope, size.y};
    for (int crossing = 0; crossing < 2; crossing++) {
        double side = (slope > 0) == (crossing == 0) ? 0 : size.x;
        if ((top.x - side) * (bottom.x - side) >= 0) continue;
        Point cut = {side, clamp_between(top.y + (side - top.x) / slope, top.y, bottom.y)};
        add_piece(edges, top, cut, size.x, sign);
        top = cut;
    }
    add_piece(edges, top, bottom, size.x, sign);
}

static void gather_edges(List *edges, const Path *path, Transform transform, PixelBox box) {
    const PathPoint *points = path->points.items;
    Point size = {box_width(box), box_height(box)};
    transform.dx -= box.left;
    transform.dy -= box.top;
    list_reset(edges);
    for (int start = 0, end; start < path->points.count; start = end) {
        end = start + path_contour_length(path, start);
        Point previous = place(&transform, points[end - 1].at);
        for (int index = start; index < end; index++) {
            Point next = place(&transform, points[index].at);
            add_edge(edges, previous, next, size);
            previous = next;
        }
    }
}

static float lesser(float a, float b) { return a < b ? a : b; }
static float greater(float a, float b) { return a > b ? a : b; }

// Records the part of an edge that lies in one row. It spans `left` to `right`, and `rise` has its sign.
static void cross_row(Band *band, int row, float left, float right, float rise) {
    float *cells = band->cells + row * band->stride;
    int first = (int)left, last = (int)right;
    if (first < band->first[row]) band->first[row] = first;
    if (last + 1 > band->last[row]) band->last[row] = last + 1;
    float rise_per_cell = first == last ? 0 : rise / (right - left);
    for (int cell = first; cell <= last; cell++) {
        float end = cell == last ? right : cell + 1;
        float part = cell == last ? rise : rise_per_cell * (end - left);
        float beyond = part * ((left + end) / 2 - cell);
        cells[cell] += part - beyond;
        cells[cell + 1] += beyond;
        rise -= part;
        left = end;
    }
}

static void cross_band(Band *band, const Edge *edge) {
    float top = greater(edge->top, band->top), end = lesser(edge->bottom, band->bottom);
    for (int row = (int)top; top < end; row++) {
        float bottom = lesser(row + 1, end);
        float a = lesser(greater(edge->x + (top - edge->top) * edge->slope, 0), band->width);
        float b = lesser(greater(edge->x + (bottom - edge->top) * edge->slope, 0), band->width);
        cross_row(band, row - band->top, lesser(a, b), greater(a, b), (bottom - top) * edge->sign);
        top = bottom;
    }
}

static unsigned coverage_of(float winding, FillRule rule) {
    float share = fabsf(winding);
    if (rule == RULE_EVENODD) share = fabsf(share - 2 * floorf(share / 2 + 0.5f));
    return (unsigned)(lesser(share, 1) * 255 + 0.5f);
}

// Of eight cells. A browser's memcmp would go a byte at a time.
static bool are_untouched(const float *cells) {
    uint64_t words[4];
    memcpy(words, cells, sizeof words);
    return (words[0] | words[1] | words[2] | words[3]) == 0;
}

static int next_change(const float *cells, int from, int end) {
    if (from < end && cells[from] != 0) return from;
    while (from + 8 <= end && are_untouched(cells + from)) from += 8;
    while (from < end && cells[from] == 0) from++;
    return from;
}

static void paint_row(Band *band, int row, const Fill *fill, PixelBox box) {
    float *cells = band->cells + row * band->stride, winding = 0;
    int end = band->last[row] + 1;
    for (int cell = band->first[row], next; cell < end; cell = next) {
        winding += cells[cell];
        cells[cell] = 0;
        next = next_change(cells, cell + 1, end);
        unsigned coverage = coverage_of(winding, fill->rule);
        int count = (next < band->width ? next : band->width) - cell;
        if (coverage > 0 && count > 0)
            paint_span(fill->target, fill->paint, box.left + cell, box.top + band->top + row, count,
                       coverage);
    }
}

static bool reserve_cells(Raster *raster, size_t count, Error *error) {
    if (count <= raster->cell_count) return true;
    float *cells = memory_zeroed(count, sizeof *cells, error);
    if (!cells) return false;
    memory_free(raster->cells);
    raster->cells = cells;
    raster->cell_count = count;
    return true;
}

// Only a shape of many edges can be cancelled: the notice that work is stopping is itself drawn with small
// ones.
static bool fill_band(Band *band, const List *edges, const Fill *fill, PixelBox box, Error *error) {
    int rows = band->bottom - band->top;
    for (int row = 0; row < rows; row++) {
        band->first[row] = band->stride;
        band->last[row] = -1;
    }
    bool going = true;
    for (int index = 0; index < edges->count && going; index++) {
        const Edge *edge = (const Edge *)edges->items + index;
        if (edge->top < band->bottom && edge->bottom > band->top) cross_band(band, edge);
        if (index % EDGES_PER_POLL == EDGES_PER_POLL - 1) going = cancel_poll(error);
    }
    for (int row = 0; row < rows; row++) paint_row(band, row, fill, box);
    return going;
}

bool raster_fill(Raster *raster, const Path *path, const Fill *fill, Error *error) {
    if (!list_check(&path->points, error)) return false;
    PixelBox box = bounds_of(path, fill);
    if (box_is_empty(box)) return true;
    gather_edges(&raster->edges, path, *fill->transform, box);
    Band band;
    band.width = box_width(box);
    band.stride = band.width + 2;
    if (!list_check(&raster->edges, error) || !reserve_cells(raster, (size_t)band.stride * BAND_ROWS, error))
        return false;
    band.cells = raster->cells;
    fill->target->stamp = stamp_new();
    for (band.top = 0; band.top < box_height(box); band.top = band.bottom) {
        band.bottom = band.top + BAND_ROWS < box_height(box) ? band.top + BAND_ROWS : box_height(box);
        if (!fill_band(&band, &raster->edges, fill, box, error)) return false;
    }
    return true;
}

void raster_release(Raster *raster) {
    memory_free(raster->edges.items);
    memory_free(raster->cells);
    *raster = (Raster){0};
}
