#include "volume/volume.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "grid/stats.h"

static bool check_size(const char *noun, const int size[3], int channels, Error *error) {
    const double mebibyte = 1 << 20, values = (double)size[0] * size[1] * size[2] * channels;
    char name[128];
    snprintf(name, sizeof name, "a %s of %d x %d x %d samples%s", noun, size[0], size[1], size[2],
             channels > 1
                 ? (const char *[]){" in 2 channels", " in 3 channels", " in 4 channels"}[channels - 2]
                 : "");
    for (int axis = 0; axis < 3; axis++)
        if (size[axis] < 1 || size[axis] > LIMIT_SIDE)
            return error_set(error, "%s cannot be made; its sides must be 1 to %d", name, LIMIT_SIDE);
    if (values > VOLUME_MAX_VALUES)
        return error_set(error, "%s is too large; the most is 1024 x 1024 x 1024 values in all", name);
    if (memory_limit() && values * sizeof(float) > (double)memory_limit())
        return error_set(error,
                         "%s needs %.0f MiB, and scripts have %.0f MiB; make it smaller, or raise --memory",
                         name, values * sizeof(float) / mebibyte, (double)memory_limit() / mebibyte);
    return true;
}

Volume *volume_new(const char *noun, const int size[3], int channels, Error *error) {
    if (!check_size(noun, size, channels, error)) return NULL;
    size_t floats = sizeof(Volume) / sizeof(float) + (size_t)size[0] * size[1] * size[2] * channels;
    Volume *volume = memory_alloc(floats, sizeof(float), error);
    if (volume) *volume = (Volume){{size[0], size[1], size[2]}, channels, .to = {1, 1, 1}};
    return volume;
}

Volume *volume_like(const Volume *volume, int channels, Error *error) {
    Volume *like = volume_new("volume", volume->size, channels, error);
    if (!like) return NULL;
    *like = *volume;
    like->channels = channels;
    like->is_color = false;
    return like;
}

Volume *volume_keep_if(bool filled, Volume *volume) {
    if (filled) return volume;
    memory_free(volume);
    return NULL;
}

double volume_spacing(const Volume *volume, int axis) {
    int steps = volume->size[axis] - 1;
    return steps ? (volume->to[axis] - volume->from[axis]) / steps : 0;
}

double volume_position(const Volume *volume, int axis, double index) {
    Grid line = {volume->size[axis], 1, .from = {volume->from[axis]}, .to = {volume->to[axis]}};
    return grid_position(&line, 0, index);
}

Grid volume_as_rows(const Volume *volume) {
    return (Grid){(int)volume_area(volume), volume->size[2] * volume->channels, volume_slice(volume, 0, 0)};
}

Grid volume_as_slice(const Volume *volume, int channel, int slice) {
    Grid view = {volume->size[0], volume->size[1], volume_slice(volume, channel, slice),
                 .units = GRID_UNITS_GIVEN};
    for (int axis = 0; axis < 2; axis++) {
        view.from[axis] = volume->from[axis], view.to[axis] = volume->to[axis];
        view.tiles[axis] = volume->tiles[axis], view.repeats_edge[axis] = volume->repeats_edge[axis];
    }
    return view;
}

bool volume_is_level(const Volume *shape, const float *values, int axis) {
    size_t stride = volume_stride(shape, axis);
    size_t run = stride * shape->size[axis], total = volume_count(shape) * shape->channels;
    for (const float *line = values; line < values + total; line += run)
        for (size_t i = stride; i < run; i++)
            if (line[i] != line[i - stride]) return false;
    return true;
}

bool volume_agree(Volume *shape, const Volume *other, const float *values, Error *error) {
    const int *a = shape->size, *b = other->size;
    if (memcmp(a, b, sizeof shape->size) != 0)
        return error_set(error, "the volumes must be the same size, not %d x %d x %d and %d x %d x %d", a[0],
                         a[1], a[2], b[0], b[1], b[2]);
    for (int axis = 0; axis < 3; axis++)
        if (volume_period(shape, axis) != volume_period(other, axis) && !volume_is_level(other, values, axis))
            shape->tiles[axis] = shape->repeats_edge[axis] = false;
    return true;
}

Volume *volume_channel(const Volume *volume, int channel, Error *error) {
    Volume *one = volume_like(volume, 1, error);
    if (one) memcpy(one->values, volume_slice(volume, channel, 0), volume_count(volume) * sizeof(float));
    return one;
}

// The rows' own checksum knows only the area of a slice, and the number of slices in all the channels.
uint64_t volume_checksum(const Volume *volume) {
    Grid rows = volume_as_rows(volume);
    uint64_t shape = (uint64_t)volume->size[0] * VOLUME_MAX_CHANNELS + volume->channels;
    return grid_checksum(&rows) ^ shape * 0x9E3779B97F4A7C15U;
}
