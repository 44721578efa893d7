// What each side of the benchmark does for a row.
#pragma once

enum { WIDTH = 256, HEIGHT = 64, COUNT = WIDTH * HEIGHT };

// Each side works in its own precision.
typedef struct {
    double x[COUNT], y[COUNT], z[COUNT];
    float float_x[COUNT], float_y[COUNT], float_z[COUNT];
} Points;

typedef struct {
    void (*at_points)(const Points *points, void *values);
    void (*fill)(double step, void *values);
} Side;

#define CORNER 0.37
