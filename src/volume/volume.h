// A volume: float samples in slices, and the box that they cover. It never changes once it is filled.
#pragma once

#include <stdint.h>

#include "base/interval.h"
#include "grid/grid.h"

enum {
    VOLUME_MAX_CHANNELS = 4,
    VOLUME_MAX_VALUES = 1 << 30, // in all its channels, so that an int can count them
};

// It is one block: memory_copy copies it, and memory_free frees it.
typedef struct {
    int size[3];
    int channels;
    bool is_color;                  // sRGB, and straight alpha if there is a fourth channel; otherwise data
    double from[3], to[3];          // where the first sample lies, and the last
    bool tiles[3], repeats_edge[3]; // as a grid's
    bool has_voids;                 // this and the next are known only in a field's own copy;
    Interval extremes;              // see lookup.h
    _Alignas(64) float values[];    // by channel, slice, row and column; NaN marks a void
} Volume;

// The values are left unset, and the box is the unit cube. `noun` names it if it is too large.
Volume *volume_new(const char *noun, const int size[3], int channels, Error *error);
// One of the same size, box and tiling.
Volume *volume_like(const Volume *volume, int channels, Error *error);
// Ends a function that fills a new volume: gives it back, or frees it and gives NULL.
Volume *volume_keep_if(bool filled, Volume *volume);

static inline size_t volume_area(const Volume *volume) { return (size_t)volume->size[0] * volume->size[1]; }
static inline size_t volume_count(const Volume *volume) { return volume_area(volume) * volume->size[2]; }

// From one sample to the next along an axis, in the values.
static inline size_t volume_stride(const Volume *volume, int axis) {
    return axis == 0 ? 1 : axis == 1 ? (size_t)volume->size[0] : volume_area(volume);
}

static inline float *volume_slice(const Volume *volume, int channel, int slice) {
    return (float *)volume->values + channel * volume_count(volume) + slice * volume_area(volume);
}

// After how many samples it repeats along an axis; 0 if it does not tile.
static inline int volume_period(const Volume *volume, int axis) {
    return volume->tiles[axis] ? volume->size[axis] : volume->repeats_edge[axis] ? volume->size[axis] - 1 : 0;
}

// From one sample to the next along an axis; 0 if there is only one.
double volume_spacing(const Volume *volume, int axis);
double volume_position(const Volume *volume, int axis, double index);

// These two are views, which share the volume's values and must not be freed. The first has a row for each
// slice of each channel, for the measures that do not care where a sample lies.
Grid volume_as_rows(const Volume *volume);
Grid volume_as_slice(const Volume *volume, int channel, int slice);

// These two take the samples apart from the shape, so that a grid's can be given.
// Whether no value changes along an axis. Such a volume fits any period.
bool volume_is_level(const Volume *shape, const float *values, int axis);
// For a result that is worked out sample by sample from several volumes: fails if `other` has another size
// than `shape`, and otherwise leaves `shape` tiling only where both do.
bool volume_agree(Volume *shape, const Volume *other, const float *values, Error *error);

Volume *volume_channel(const Volume *volume, int channel, Error *error);
uint64_t volume_checksum(const Volume *volume);
