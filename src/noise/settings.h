// All that can be chosen about a noise.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/axes.h"
#include "noise/fade.h"

typedef struct NoiseKind NoiseKind; // a row of the table in kinds.c

typedef enum {
    CELLULAR_F1,
    CELLULAR_F2,
    CELLULAR_F2_LESS_F1,
    CELLULAR_VALUE,
    CELLULAR_EDGE,
    CELLULAR_POINT_X, // and one for each further axis
    CELLULAR_POINT_W = CELLULAR_POINT_X + AXIS_W,
} CellularOutput;

// Whether the output says where the nearest point is, and if so along which axis.
static inline bool cellular_is_place(CellularOutput output) { return output >= CELLULAR_POINT_X; }
static inline int cellular_place_axis(CellularOutput output) { return (int)output - CELLULAR_POINT_X; }

typedef enum { METRIC_EUCLIDEAN, METRIC_MANHATTAN, METRIC_CHEBYSHEV } Metric;
// What is done to each octave before it is added: fBm, turbulence and ridged sums.
typedef enum { FOLD_NONE, FOLD_ABSOLUTE, FOLD_RIDGE } Fold;

typedef struct {
    const NoiseKind *kind;
    uint32_t seed;
    int dimensions;
    double frequency;
    uint32_t period[AXIS_COUNT]; // in cells; 0 for none
    Fade fade;
    bool hashed;                // a kind that takes no permutation always is
    const uint8_t *permutation; // replaces the seed's table; read by noise_new alone
    CellularOutput output;
    Metric metric;
    double jitter;

    Fold fold;
    int octaves;
    double persistence, lacunarity;
    bool normalize, decorrelate;
} NoiseSettings;

static inline double metric_length(Metric metric, const double away[AXIS_COUNT]) {
    double x = fabs(away[AXIS_X]), y = fabs(away[AXIS_Y]), z = fabs(away[AXIS_Z]), w = fabs(away[AXIS_W]);
    if (metric == METRIC_EUCLIDEAN) return sqrt(x * x + y * y + z * z + w * w);
    if (metric == METRIC_MANHATTAN) return x + y + z + w;
    double flat = x > y ? x : y, deep = z > w ? z : w;
    return flat > deep ? flat : deep;
}
