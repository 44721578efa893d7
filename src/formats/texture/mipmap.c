#include "formats/texture/mipmap.h"

#include <math.h>

#include "base/parallel.h"
#include "image/color.h"

// The samples under one of the next level's, along one axis. An odd side makes it cover part of a third.
typedef struct {
    int first, count;
    double weights[3];
} Cover;

static Cover cover_of(int index, int side, int next_side) {
    if (side == next_side) return (Cover){index, 1, {1}};
    if (side % 2 == 0) return (Cover){2 * index, 2, {1, 1}};
    return (Cover){2 * index, 3, {next_side - index, next_side, index + 1}};
}

static void mix(const Volume *volume, const Cover covers[3], Volume *next, size_t to) {
    const double least_alpha = 1e-6; // so that what is all transparent keeps its colour
    size_t count = volume_count(volume);
    for (int channel = 0; channel < volume->channels; channel++) {
        bool is_light = volume->is_color && channel < 3, has_alpha = is_light && volume->channels == 4;
        double sum = 0, total = 0;
        for (int k = 0; k < covers[2].count; k++)
            for (int j = 0; j < covers[1].count; j++)
                for (int i = 0; i < covers[0].count; i++) {
                    size_t at = (covers[2].first + k) * volume_area(volume) +
                                (size_t)(covers[1].first + j) * volume->size[0] + covers[0].first + i;
                    double weight = covers[0].weights[i] * covers[1].weights[j] * covers[2].weights[k];
                    if (has_alpha) weight *= fmax(volume->values[3 * count + at], least_alpha);
                    float value = volume->values[channel * count + at];
                    if (!isfinite(value)) continue;
                    sum += weight * (is_light ? linear_from_srgb(value) : value);
                    total += weight;
                }
        double mean = total > 0 ? sum / total : NAN;
        volume_slice(next, channel, 0)[to] = (float)(is_light && total > 0 ? srgb_from_linear(mean) : mean);
    }
}

typedef struct {
    const Volume *volume;
    Volume *next;
} Halving;

static void fill_row(void *context, int row, int worker) {
    (void)worker;
    const Halving *job = context;
    const int *size = job->volume->size, *next = job->next->size;
    Cover covers[3] = {
        {0}, cover_of(row % next[1], size[1], next[1]), cover_of(row / next[1], size[2], next[2])};
    for (int i = 0; i < next[0]; i++) {
        covers[0] = cover_of(i, size[0], next[0]);
        mix(job->volume, covers, job->next, (size_t)row * next[0] + i);
    }
}

Volume *mipmap_next(const Volume *volume, bool keeps_slices, Error *error) {
    int size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = volume->size[axis] == 1 || (axis == 2 && keeps_slices) ? volume->size[axis]
                                                                            : volume->size[axis] / 2;
    Halving job = {volume, volume_new("volume", size, volume->channels, error)};
    if (!job.next) return NULL;
    job.next->is_color = volume->is_color;
    return volume_keep_if(parallel_for("Making mipmaps", size[1] * size[2], fill_row, &job, error), job.next);
}
