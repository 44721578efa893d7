#include "noise/kinds.h"

#include <string.h>

#include "base/limits.h"
#include "noise/kinds/cellular.h"

static Interval unit_range(const NoiseSettings *settings) {
    (void)settings;
    return (Interval){-1, 1};
}

// At the centre of a cell, with every gradient aimed at it.
static Interval perlin_range(const NoiseSettings *settings) {
    double bound = sqrt(settings->dimensions) / 2;
    return (Interval){-bound, bound};
}

// The cell's own point bounds F1, and the one across the nearer wall in x bounds F2. No region reaches
// further from its point than F1 can, so that bounds the distance to its border too.
static Interval cellular_range(const NoiseSettings *settings) {
    if (settings->output == CELLULAR_VALUE) return (Interval){-1, 1};
    double furthest[AXIS_COUNT] = {0};
    for (int axis = 0; axis < settings->dimensions; axis++) furthest[axis] = 0.5 + settings->jitter / 2;
    if (cellular_needs_second(settings->output)) furthest[AXIS_X] += 0.5;
    double bound = metric_length(settings->metric, furthest);
    if (!cellular_is_place(settings->output)) return (Interval){0, bound};
    bound += (1 - settings->jitter) / 2;
    return (Interval){-bound, bound};
}

CPU_DECLARE(const KindKernels, perlin_kernels);
CPU_DECLARE(const KindKernels, value_kernels);
CPU_DECLARE(const KindKernels, simplex_kernels);
CPU_DECLARE(const KindKernels, cellular_kernels);
CPU_DECLARE(const KindKernels, white_kernels);

const NoiseKind NOISE_KINDS[] = {
    {"perlin", "Perlin", .options = {"fade", "permutation"}, .dimensions = 4, .range = perlin_range,
     .kernels = CPU_EACH(perlin_kernels), .bounds = &BLENDED_BOUNDS, .hash_number = 0,
     .corners = CORNERS_GRADIENTS},
    {"value", "value", .options = {"fade"}, .dimensions = 4, .range = unit_range,
     .kernels = CPU_EACH(value_kernels), .bounds = &BLENDED_BOUNDS, .hash_number = 1,
     .corners = CORNERS_HEIGHTS},
    {"simplex", "simplex", .dimensions = 4, .range = unit_range, .kernels = CPU_EACH(simplex_kernels),
     .bounds = &SIMPLEX_BOUNDS, .hash_number = 2, .is_slanted = true},
    {"cellular", "cellular", .options = {"output", "distance", "jitter"}, .dimensions = 4,
     .range = cellular_range, .kernels = CPU_EACH(cellular_kernels), .bounds = &CELLULAR_BOUNDS,
     .hash_number = 3},
    {"white", "white", .dimensions = 4, .range = unit_range, .kernels = CPU_EACH(white_kernels),
     .bounds = &WHITE_BOUNDS, .hash_number = 4},
};

const int NOISE_KIND_COUNT = COUNT_OF(NOISE_KINDS);
_Static_assert(COUNT_OF(NOISE_KINDS) <= NOISE_MAX_KINDS, "raise NOISE_MAX_KINDS");

bool noise_kind_lists(const NoiseKind *kind, const char *option) {
    for (int i = 0; i < KIND_MAX_OPTIONS && kind->options[i]; i++)
        if (strcmp(kind->options[i], option) == 0) return true;
    return false;
}
