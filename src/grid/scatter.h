// Points that fill a rectangle evenly with no pattern: Bridson's Poisson-disc sampling (2007).
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct {
    double radius, from[2], to[2];
    uint32_t seed;
} ScatterSettings;

typedef struct {
    int count;
    double points[][2];
} Scatter;

// Free it with memory_free.
Scatter *scatter_new(const ScatterSettings *settings, Error *error);

// Whether a mask with this value keeps a point. Each point has its own threshold, so a higher mask keeps
// more.
bool scatter_keeps(const ScatterSettings *settings, int index, double chance);
