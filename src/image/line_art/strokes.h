// One pen's strokes on a page.
#pragma once

#include <stdint.h>

#include "image/list.h"

enum { STEPS_PER_MM = 100 };

typedef struct {
    int32_t x, y; // in steps, from the page's top left
} Spot;

typedef struct {
    int first, count; // at least 2; a dot has the same spot twice
} Stroke;

typedef struct {
    List spots, strokes;
} Route;

static inline double spots_squared_distance(Spot a, Spot b) {
    return (double)(a.x - b.x) * (a.x - b.x) + (double)(a.y - b.y) * (a.y - b.y);
}

// End 2n is the start of stroke n, and end 2n + 1 is its finish.
static inline Spot route_end(const Route *route, int end) {
    Stroke stroke = ((const Stroke *)route->strokes.items)[end / 2];
    return ((const Spot *)route->spots.items)[stroke.first + end % 2 * (stroke.count - 1)];
}
