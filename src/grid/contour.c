#include "grid/contour.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/cancel.h"
#include "base/memory.h"

// A cell's corners are numbered clockwise from the north-west; side k runs from corner k to corner k + 1.
static const int CORNER_COLUMN[4] = {0, 1, 1, 0}, CORNER_ROW[4] = {0, 0, 1, 1};
static const int ACROSS_COLUMN[4] = {0, 1, 0, -1}, ACROSS_ROW[4] = {-1, 0, 1, 0};

struct ContourTracer {
    const Grid *grid;
    // For each cell, a bit for every side by which a line comes in that has not been traced yet.
    uint8_t *entries;
    double *points;
    size_t count, capacity;
    double level;
};

typedef struct {
    int column, row, side;
} Crossing;

ContourTracer *contour_tracer_new(const Grid *grid, Error *error) {
    ContourTracer *tracer = memory_zeroed(1, sizeof *tracer, error);
    if (!tracer) return NULL;
    tracer->grid = grid;
    tracer->entries = memory_zeroed(grid->height, grid->width, error);
    if (tracer->entries) return tracer;
    contour_tracer_free(tracer);
    return NULL;
}

void contour_tracer_free(ContourTracer *tracer) {
    if (!tracer) return;
    memory_free(tracer->entries);
    memory_free(tracer->points);
    memory_free(tracer);
}

static float corner_value(const Grid *grid, Crossing at, int corner) {
    return grid_row(grid, at.row + CORNER_ROW[corner % 4])[at.column + CORNER_COLUMN[corner % 4]];
}

static uint8_t *entries_at(const ContourTracer *tracer, Crossing at) {
    return &tracer->entries[(size_t)at.row * tracer->grid->width + at.column];
}

// A line comes in by each side that climbs through the level, which keeps the high corner on its left.
static void find_entries(uint8_t *restrict entries, const float *north, const float *south, int cells,
                         float level) {
    for (int i = 0; i < cells; i++) {
        int high = (north[i] >= level) | (north[i + 1] >= level) << 1 | (south[i + 1] >= level) << 2 |
                   (south[i] >= level) << 3;
        bool whole = north[i] * 0 + north[i + 1] * 0 + south[i] * 0 + south[i + 1] * 0 == 0; // all finite
        entries[i] = whole ? ~high & (high >> 1 | high << 3) & 15 : 0;
    }
}

static int exit_side(const ContourTracer *tracer, Crossing entry) {
    const Grid *grid = tracer->grid;
    double next = corner_value(grid, entry, entry.side + 2), last = corner_value(grid, entry, entry.side + 3);
    if (next >= tracer->level) return (entry.side + (last >= tracer->level ? 3 : 2)) % 4;
    // At a saddle the two high corners are joined if the cell's middle is high.
    double sum =
        next + last + corner_value(grid, entry, entry.side) + corner_value(grid, entry, entry.side + 1);
    return (entry.side + (last >= tracer->level && sum / 4 >= tracer->level ? 3 : 1)) % 4;
}

// The same side, as the neighbouring cell knows it.
static Crossing across(Crossing at) {
    return (Crossing){at.column + ACROSS_COLUMN[at.side], at.row + ACROSS_ROW[at.side], (at.side + 2) % 4};
}

static bool is_cell(const Grid *grid, Crossing at) {
    return at.column >= 0 && at.row >= 0 && at.column < grid->width - 1 && at.row < grid->height - 1;
}

static bool is_untraced(const ContourTracer *tracer, Crossing at) {
    return is_cell(tracer->grid, at) && (*entries_at(tracer, at) >> at.side & 1);
}

static bool add_point(ContourTracer *tracer, Crossing at, Error *error) {
    if (tracer->count == tracer->capacity) {
        size_t capacity = 2 * tracer->capacity + 1024;
        double *grown = memory_resize(tracer->points, capacity, 2 * sizeof(double), error);
        if (!grown) return false;
        tracer->points = grown;
        tracer->capacity = capacity;
    }
    const Grid *grid = tracer->grid;
    // Measured from the north or west end, so that both cells of a side find the same bits.
    int start = at.side < 2 ? at.side : (at.side + 1) % 4, end = at.side < 2 ? at.side + 1 : at.side;
    double from = corner_value(grid, at, start),
           t = (tracer->level - from) / (corner_value(grid, at, end) - from);
    double column = at.column + CORNER_COLUMN[start] + (at.side % 2 ? 0 : t);
    double row = at.row + CORNER_ROW[start] + (at.side % 2 ? t : 0);
    double *point = tracer->points + 2 * tracer->count;
    point[0] = grid->from[0] + (grid->to[0] - grid->from[0]) * column / (grid->width - 1);
    point[1] = grid->from[1] + (grid->to[1] - grid->from[1]) * row / (grid->height - 1);
    // A line through a sample crosses two sides at the one place.
    tracer->count += tracer->count == 0 || point[0] != point[-2] || point[1] != point[-1];
    return true;
}

static bool follow(ContourTracer *tracer, Crossing at, Error *error) {
    tracer->count = 0;
    if (!add_point(tracer, at, error)) return false;
    while (is_untraced(tracer, at)) {
        *entries_at(tracer, at) &= ~(1 << at.side);
        at.side = exit_side(tracer, at);
        if (!add_point(tracer, at, error)) return false;
        at = across(at);
    }
    return true;
}

// Whether a line that comes in here begins here, at the grid's edge or beside a void.
static bool is_beginning(const Grid *grid, Crossing entry) {
    Crossing before = across(entry);
    return !is_cell(grid, before) || !isfinite(corner_value(grid, before, before.side + 2)) ||
           !isfinite(corner_value(grid, before, before.side + 3));
}

// The first cell of the row, from `column` on, that has entries; or the row's width if none has.
static int next_entered(const uint8_t *entries, int column, int width) {
    for (uint64_t eight; column + 8 <= width; column += 8) {
        memcpy(&eight, entries + column, sizeof eight);
        if (eight) break;
    }
    while (column < width && !entries[column]) column++;
    return column;
}

static bool trace_row(ContourTracer *tracer, int row, bool closed, ContourSink *sink, void *context,
                      Error *error) {
    int width = tracer->grid->width;
    const uint8_t *entries = entries_at(tracer, (Crossing){0, row});
    for (int column = next_entered(entries, 0, width); column < width;
         column = next_entered(entries, column + 1, width))
        for (Crossing at = {column, row, 0}; at.side < 4; at.side++) {
            if (!is_untraced(tracer, at) || !(closed || is_beginning(tracer->grid, at))) continue;
            if (!follow(tracer, at, error)) return false;
            if (tracer->count > 1) sink(context, tracer->points, tracer->count, closed);
        }
    return cancel_poll(error);
}

bool contour_trace(ContourTracer *tracer, double level, ContourSink *sink, void *context, Error *error) {
    const Grid *grid = tracer->grid;
    tracer->level = grid_level(level);
    for (int row = 0; row < grid->height - 1; row++)
        find_entries(entries_at(tracer, (Crossing){0, row}), grid_row(grid, row), grid_row(grid, row + 1),
                     grid->width - 1, (float)tracer->level);
    // Once every line with a beginning has been followed, only loops are left.
    for (int closed = 0; closed < 2; closed++)
        for (int row = 0; row < grid->height - 1; row++)
            if (!trace_row(tracer, row, closed, sink, context, error)) return false;
    return true;
}
