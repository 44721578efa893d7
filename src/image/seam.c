#include "image/seam.h"

typedef double SquaredStep(const void *samples, size_t from, size_t to);

static double float_step(const void *samples, size_t from, size_t to) {
    double step = (double)((const float *)samples)[to] - ((const float *)samples)[from];
    return isfinite(step) ? step * step : 0;
}

static double color_step(const void *samples, size_t from, size_t to) {
    Color a = ((const Color *)samples)[from], b = ((const Color *)samples)[to];
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b) +
           (a.a - b.a) * (a.a - b.a);
}

static double seam(const void *samples, SquaredStep *step, size_t width, size_t height, int axis) {
    size_t length = axis ? height : width, lines = axis ? width : height, stride = axis ? width : 1;
    double across = 0, inside = 0;
    for (size_t line = 0; line < lines && length > 1; line++) {
        size_t first = axis ? line : line * width, last = first + (length - 1) * stride;
        across += step(samples, last, first);
        inside += (step(samples, first, first + stride) + step(samples, last - stride, last)) / 2;
    }
    return across == inside ? 1 : inside > 0 ? sqrt(across / inside) : INFINITY;
}

double grid_seam(const Grid *grid, int axis) {
    return seam(grid->values, float_step, grid->width, grid->height, axis);
}

double image_seam(const Image *image, int axis) {
    return seam(image->pixels, color_step, image->width, image->height, axis);
}
