// Makes a noise from its settings, and bounds it.
#include "noise/noise.h"

#include <math.h>

#include "base/memory.h"
#include "noise/random.h"

const NoiseSettings NOISE_DEFAULTS = {.kind = NOISE_KINDS,
                                      .dimensions = LEAST_DIMENSIONS,
                                      .frequency = 1,
                                      .jitter = 1,
                                      .octaves = 1,
                                      .persistence = 0.5,
                                      .lacunarity = 2,
                                      .normalize = true};

void noise_plan_octaves(const NoiseSettings *settings, Octave *octaves) {
    double scale = 1, weight = 1, total = 0;
    for (int k = 0; k < settings->octaves; k++) {
        octaves[k] = (Octave){settings->seed, scale, weight, {0}};
        if (settings->decorrelate) {
            octaves[k].seed = seed_derive(settings->seed, OCTAVE_SEED_NAME + k);
            for (int axis = 0; axis < AXIS_COUNT; axis++)
                octaves[k].offset[axis] =
                    octave_offset(seed_derive(octaves[k].seed, OCTAVE_OFFSET_NAME + axis));
        }
        total += weight;
        scale *= settings->lacunarity;
        weight *= settings->persistence;
    }
    for (int k = 0; settings->normalize && k < settings->octaves; k++) octaves[k].weight /= total;
}

// A period too long to count in is replaced by one of its factors, which tiles just as well.
uint32_t octave_grow_period(uint32_t period, double scale) {
    return period * scale <= LATTICE_MAX_PERIOD ? (uint32_t)(period * scale) : period;
}

static bool has_period(const NoiseSettings *settings) {
    for (int axis = 0; axis < settings->dimensions; axis++)
        if (settings->period[axis]) return true;
    return false;
}

bool noise_can_wrap(const NoiseSettings *settings, double scale, Error *error) {
    if (!has_period(settings) || scale == floor(scale)) return true;
    if (isnan(scale)) return error_set(error, "with a period, lacunarity cannot be set at run time");
    return error_set(
        error,
        "with a period, lacunarity must be a whole number, not %.14g: an octave can wrap only after a "
        "whole number of its own cells",
        scale);
}

static bool output_agrees(const NoiseSettings *settings, Error *error) {
    if (settings->output == CELLULAR_EDGE && settings->metric != METRIC_EUCLIDEAN)
        return error_set(error,
                         "output = \"edge\" needs distance = \"euclidean\", since only then are the borders "
                         "flat; with another distance, \"f2-f1\" is 0 on them");
    if (!cellular_is_place(settings->output)) return true;
    int axis = cellular_place_axis(settings->output);
    const char *name = AXIS_NAMES[axis];
    if (axis >= settings->dimensions)
        return error_set(error, "output = \"point_%s\" needs dimensions = %d", name, axis + 1);
    if (settings->frequency == 0)
        return error_set(error, "output = \"point_%s\" needs a frequency other than 0", name);
    if (settings->octaves > 1 || settings->fold != FOLD_NONE || settings->decorrelate)
        return error_set(error,
                         "output = \"point_%s\" is a place, which a sum cannot add up; give the sum a basis "
                         "function that reads a field there, with f:at()",
                         name);
    return true;
}

static bool settings_agree(const NoiseSettings *settings, Error *error) {
    const NoiseKind *kind = settings->kind;
    if (settings->dimensions > kind->dimensions)
        return error_set(error, "%s noise has at most %d dimensions", kind->title, kind->dimensions);
    if (kind->is_slanted && has_period(settings))
        return error_set(
            error,
            "%s noise cannot have a period: its slanted lattice does not line up with the "
            "axes, so it cannot wrap; use Perlin or value noise, or dimensions = 4 and f:torus()",
            kind->title);
    if (settings->permutation && settings->hashed)
        return error_set(error, "a permutation replaces the table, so it cannot go with lattice = \"hash\"");
    return (!noise_kind_lists(kind, "output") || output_agrees(settings, error)) &&
           noise_can_wrap(settings, settings->lacunarity, error);
}

static void make_lattice(const NoiseSettings *settings, uint32_t seed, Lattice *lattice) {
    if (settings->hashed || !noise_kind_lists(settings->kind, "permutation")) {
        lattice_use_hash(lattice, seed ^ noise_kind_salt(settings->kind));
    } else if (settings->permutation) {
        lattice_use_table(lattice, settings->permutation);
    } else {
        uint8_t table[LATTICE_TABLE_SIZE];
        lattice_shuffle(seed, table);
        lattice_use_table(lattice, table);
    }
}

Noise *noise_new(const NoiseSettings *settings, Error *error) {
    if (!settings_agree(settings, error)) return NULL;
    int lattices = settings->decorrelate ? settings->octaves : 1;
    Noise *noise = memory_alloc(1, sizeof *noise + lattices * sizeof(Lattice), error);
    if (!noise) return NULL;
    noise->settings = *settings;
    noise->settings.permutation = NULL;
    noise->bound = settings->kind->range(settings).high;
    noise->octave_at = settings->kind->kernels[cpu_level()]->at;
    noise_plan_octaves(settings, noise->octaves);
    for (int k = 0; k < lattices; k++) make_lattice(settings, noise->octaves[k].seed, &noise->lattices[k]);
    return noise;
}

Interval noise_range(const Noise *noise, bool rounding) {
    const NoiseSettings *settings = &noise->settings;
    Interval one = settings->kind->range(settings);
    if (settings->fold != FOLD_NONE) one = (Interval){0, settings->fold == FOLD_RIDGE ? 1 : noise->bound};
    double total = 0;
    for (int k = 0; k < settings->octaves; k++) total += noise->octaves[k].weight;
    if (rounding) total *= 1 + 4e-6;
    return (Interval){one.low * total, one.high * total};
}

bool noise_vanishes_at(const Noise *noise, const double point[AXIS_COUNT]) {
    const NoiseSettings *settings = &noise->settings;
    if (settings->kind->corners != CORNERS_GRADIENTS || settings->decorrelate) return false;
    for (int k = 0; k < settings->octaves; k++)
        for (int axis = 0; axis < settings->dimensions; axis++) {
            double cells = point[axis] * settings->frequency * noise->octaves[k].scale;
            if (!(fabs(cells - floor(cells + 0.5)) < 1e-12)) return false;
        }
    return true;
}
