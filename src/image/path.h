// Outlines made of straight pieces. Curves are flattened as they are added.
#pragma once

#include "image/list.h"
#include "image/transform.h"

typedef struct {
    Point at;
    bool starts; // begins a contour
    bool closes; // ends one, joining it to its start
} PathPoint;

typedef struct {
    List points;       // of PathPoint; neighbours in a contour are never equal
    int contour_start; // the index of the last contour's first point
    bool lifted;
    double magnification; // real pixels to a unit, which sets how finely curves are cut
} Path;

void path_reset(Path *path, double magnification);
void path_move(Path *path, Point to);
void path_lift(Path *path); // whatever is added next starts a contour, as on an empty path
void path_line(Path *path, Point to);
void path_quad(Path *path, Point control, Point to);
void path_cubic(Path *path, Point first_control, Point second_control, Point to);
// Draws a line to the arc's start, then the arc. Angles are radians, clockwise from +x.
void path_arc(Path *path, Point center, double radius, double from, double sweep);
void path_close(Path *path);

void path_ellipse(Path *path, Point center, Point radii);
void path_rect(Path *path, double x, double y, double width, double height, double radius);

// How many points the contour that begins at `start` has.
int path_contour_length(const Path *path, int start);
