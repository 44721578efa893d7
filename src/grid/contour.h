// Contour lines, by marching squares.
#pragma once

#include "grid/grid.h"

// Takes one line: `count` points as x, y pairs in the grid's rectangle. A closed one ends with its first
// point again. With row 0 at the top, higher ground lies on its left.
typedef void ContourSink(void *context, const double *points, size_t count, bool closed);

// Working memory, which can serve one level after another.
typedef struct ContourTracer ContourTracer;

ContourTracer *contour_tracer_new(const Grid *grid, Error *error);
void contour_tracer_free(ContourTracer *tracer);

// Holds nothing but the tracer, so the sink may jump out of it.
bool contour_trace(ContourTracer *tracer, double level, ContourSink *sink, void *context, Error *error);
