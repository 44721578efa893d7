// Turns a canvas's marks into what each pen draws on a page.
#pragma once

#include "image/line_art/marks.h"
#include "image/line_art/route.h"

enum { PLOT_MAX_PENS = 256 };

typedef struct {
    Color color;
    Route route;
    double length, widths; // in pixels: of its lines that have a width, and the sum of length times width
} PlotPen;

typedef struct {
    double scale; // millimetres to a pixel
    Point corner; // where the image's top left lies, in millimetres
    double hatch; // millimetres between the lines that fill a shape, or 0
    int pen_count;
    PlotPen pens[PLOT_MAX_PENS]; // given with their colours alone
    List texts;                  // of int: the marks of the text that shows, last first
} Plot;

bool plot_make(Plot *plot, const LineArt *art, Error *error);
void plot_release(Plot *plot);

// The pen whose colour is nearest.
int plot_pen_for(const Plot *plot, Color color);
