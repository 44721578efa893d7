// The pen goes to the nearest end that is left, and then any short run of strokes is reversed if that is a
// shorter way (2-opt).
#include "image/line_art/route.h"

#include <math.h>

#include "base/cancel.h"
#include "base/memory.h"
#include "image/line_art/ends.h"

enum { JOINING_GAP = STEPS_PER_MM / 20, LONGEST_RUN = 48, MOST_PASSES = 4 };

static const char TASK[] = "Ordering lines";

void route_release(Route *route) {
    memory_free(route->spots.items);
    memory_free(route->strokes.items);
    *route = (Route){0};
}

// Adds the stroke that has this end, starting from there.
static void follow(const Route *route, int end, bool continues, Route *result) {
    Stroke stroke = ((const Stroke *)route->strokes.items)[end / 2];
    const Spot *spots = (const Spot *)route->spots.items + stroke.first;
    for (int i = continues; i < stroke.count; i++)
        LIST_APPEND(&result->spots, Spot, spots[end % 2 ? stroke.count - 1 - i : i]);
}

static void extend(const Route *route, Ends *ends, int end, Route *result) {
    while ((end = ends_take_nearest(ends, route_end(route, end ^ 1), JOINING_GAP)) >= 0)
        follow(route, end, true, result);
}

static void reverse_spots(Spot *spots, int count) {
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        Spot held = spots[i];
        spots[i] = spots[j], spots[j] = held;
    }
}

// Drops the spots that lie straight between their neighbours, and returns how many are left.
static int straighten(Spot *spots, int count) {
    int kept = 1;
    for (int i = 1; i < count - 1; i++) {
        int64_t ax = spots[i].x - spots[kept - 1].x, ay = spots[i].y - spots[kept - 1].y;
        int64_t bx = spots[i + 1].x - spots[i].x, by = spots[i + 1].y - spots[i].y;
        if (ax * by != ay * bx || ax * bx + ay * by < 0) spots[kept++] = spots[i];
    }
    spots[kept] = spots[count - 1];
    return kept + 1;
}

static bool join(const Route *route, Ends *ends, Route *result, Error *error) {
    for (int i = 0; i < route->strokes.count && progress_step(TASK, i, 2 * (size_t)route->strokes.count);
         i++) {
        if (!ends_take_stroke(ends, i)) continue;
        int first = result->spots.count;
        follow(route, 2 * i + 1, false, result);
        extend(route, ends, 2 * i + 1, result);
        if (result->spots.failed || !result->spots.items) break;
        reverse_spots((Spot *)result->spots.items + first, result->spots.count - first);
        extend(route, ends, 2 * i, result);
        result->spots.count =
            first + straighten((Spot *)result->spots.items + first, result->spots.count - first);
        LIST_APPEND(&result->strokes, Stroke, (Stroke){first, result->spots.count - first});
    }
    return progress_end(error);
}

// One stroke of a tour.
typedef struct {
    int end; // at which it starts
    Spot start, finish;
} Leg;

static double gap(Spot a, Spot b) { return sqrt(spots_squared_distance(a, b)); }

static void reverse_legs(Leg *legs, int i, int j) {
    for (; i <= j; i++, j--) {
        Leg a = legs[i], b = legs[j];
        legs[i] = (Leg){b.end ^ 1, b.finish, b.start};
        legs[j] = (Leg){a.end ^ 1, a.finish, a.start};
    }
}

// Returns whether it found a shorter way.
static bool untangle(Leg *legs, int count) {
    bool shortened = false;
    for (int i = 0; i < count && cancel_reason() == CANCEL_NONE; i++) {
        Spot before = i ? legs[i - 1].finish : (Spot){0};
        for (int j = i; j < count && j < i + LONGEST_RUN; j++) {
            double saving = gap(before, legs[i].start) - gap(before, legs[j].finish);
            if (j + 1 < count)
                saving += gap(legs[j].finish, legs[j + 1].start) - gap(legs[i].start, legs[j + 1].start);
            if (saving < 1) continue;
            reverse_legs(legs, i, j);
            shortened = true;
        }
    }
    return shortened;
}

static bool order(const Route *route, Ends *ends, Route *result, Error *error) {
    int count = route->strokes.count, done = 0;
    Leg *legs = memory_alloc(count, sizeof *legs, error);
    if (!legs) return false;
    for (Spot pen = {0}; done < count && progress_step(TASK, (size_t)count + done, 2 * (size_t)count);
         done++) {
        int end = ends_take_nearest(ends, pen, INFINITY);
        legs[done] = (Leg){end, route_end(route, end), pen = route_end(route, end ^ 1)};
    }
    for (int pass = 0; pass < MOST_PASSES && untangle(legs, done);) pass++;
    for (int i = 0; i < done; i++) {
        int first = result->spots.count;
        follow(route, legs[i].end, false, result);
        LIST_APPEND(&result->strokes, Stroke, (Stroke){first, result->spots.count - first});
    }
    memory_free(legs);
    return progress_end(error);
}

static bool is_whole(const Route *route, Error *error) {
    return list_check(&route->spots, error) && list_check(&route->strokes, error);
}

static bool rebuild(Route *route, bool (*by)(const Route *, Ends *, Route *, Error *), Error *error) {
    Route result = {0};
    Ends *ends = ends_new(route, error);
    bool done = ends && by(route, ends, &result, error) && is_whole(&result, error);
    memory_free(ends);
    route_release(route);
    *route = result;
    return done;
}

bool route_improve(Route *route, Error *error) {
    if (!is_whole(route, error)) return false;
    return route->strokes.count == 0 || (rebuild(route, join, error) && rebuild(route, order, error));
}
