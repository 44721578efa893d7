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

// Neighbours along the axis lie `stride` apart, in lines of `length`.
static double seam(const void *samples, SquaredStep *step, size_t count, size_t length, size_t stride) {
    double across = 0, inside = 0;
    for (size_t line = 0; line < count / length && length > 1; line++) {
        size_t first = line / stride * stride * length + line % stride, last = first + (length - 1) * stride;
        across += step(samples, last, first);
        inside += (step(samples, first, first + stride) + step(samples, last - stride, last)) / 2;
    }
    return across == inside ? 1 : inside > 0 ? sqrt(across / inside) : INFINITY;
}

double grid_seam(const Grid *grid, int axis) {
    return seam(grid->values, float_step, grid_count(grid), axis ? grid->height : grid->width,
                axis ? grid->width : 1);
}

double image_seam(const Image *image, int axis) {
    return seam(image->pixels, color_step, (size_t)image->width * image->height,
                axis ? image->height : image->width, axis ? image->width : 1);
}

double volume_seam(const Volume *volume, int axis) {
    double worst = 0;
    for (int channel = 0; channel < volume->channels; channel++)
        worst = fmax(worst, seam(volume_slice(volume, channel, 0), float_step, volume_count(volume),
                                 volume->size[axis], volume_stride(volume, axis)));
    return worst;
}
