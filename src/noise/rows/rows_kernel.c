// Cuts a block into strips, and sums their layers a row at a time. layer.h explains the method.
#include "noise/rows/layer.h"
#include "noise/target.h"

enum {
    OCTAVES_AT_ONCE = 8, // whose lines fit in the first-level cache
    GROUP = 4,           // vectors that are summed side by side
    DEEP_WIDTH = 64,     // of a strip through several slices: the narrower, the more slices share its hashing
    PREFETCH_ROWS = 2,
};

// Some of a noise's octaves, over a strip.
typedef struct {
    Layer layers[OCTAVES_AT_ONCE];
    int count, height;
    bool continues; // from the sum that earlier octaves left in the target
    float per_bound;
} Pass;

// The kernel is inlined for constant forms.
typedef struct {
    Fold fold;
    bool sloped, along_y;
} Form;

SIMD_INLINE Floats lines_at(const Lines *lines, float p, float q, float r) {
    return (lines->near.height + lines->near.rise * p) + (lines->change.height + lines->change.rise * q) * r;
}

SIMD_INLINE Floats layer_at(const Pass *pass, const Layer *layer, Form form, size_t slot, int j) {
    float dy = layer->dys[j], fade = layer->row_fades[j];
    Floats value = lines_at(&layer->lines[slot], dy, dy, fade);
    if (form.sloped) {
        const float *p = form.along_y ? layer->row_fades : layer->dys;
        const float *r = form.along_y ? layer->row_pulls : layer->row_fades;
        Floats slope = lines_at(&layer->lines[SLOPE_SLOTS + slot], p[j], dy, r[j]);
        return form.fold == FOLD_NONE
                   ? slope
                   : folded_slope(form.fold, pass->per_bound, value, slope) * layer->weight;
    }
    if (form.fold == FOLD_RIDGE) return ridge_of(value, pass->per_bound) * layer->weight;
    return form.fold == FOLD_ABSOLUTE ? floats_abs(value) : value;
}

// `left` is the number of columns from the group's first to the strip's edge.
SIMD_INLINE void fill_group(const Pass *restrict pass, Form form, int slot, int group, Target target,
                            int column, int left, int j) {
    // A strip's rows are too short, and too far apart in a large grid, for the processor to fetch them ahead
    // itself.
    for (int i = 0; target.floats && i < group * SIMD_LANES && (group == GROUP || left > 0); i += BLOCK_GRAIN)
        __builtin_prefetch(
            target.floats + least(j + PREFETCH_ROWS, pass->height - 1) * target.stride + column + i, 1);
    Floats sums[GROUP] = {0};
    if (__builtin_expect(pass->continues, false))
#pragma GCC unroll 4
        for (int g = 0; g < group; g++)
            sums[g] = target_load(target, column + g * SIMD_LANES, j, left - g * SIMD_LANES);
    for (const Layer *layer = pass->layers; layer < pass->layers + pass->count; layer++) {
#pragma GCC unroll 4
        for (int g = 0; g < group; g++) sums[g] += layer_at(pass, layer, form, (size_t)slot + g, j);
    }
#pragma GCC unroll 4
    for (int g = 0; g < group; g++) // a whole group is never at the edge
        target_store(target, column + g * SIMD_LANES, j, group == GROUP ? SIMD_LANES : left, sums[g]);
}

SIMD_INLINE void reach_row(Pass *pass, const Strip *strip, int j) {
    for (Layer *layer = pass->layers; layer < pass->layers + pass->count; layer++) {
        uint32_t row = layer->rows[j];
        if (j > 0 && row == layer->rows[j - 1]) continue;
        if (j == 0 || row != layer->far_row) SIMD_NAME(layer_advance)(layer, strip, row);
        SIMD_NAME(layer_advance)(layer, strip, lattice_next(row, layer->row_period));
    }
}

SIMD_INLINE void fill_rows(Pass *pass, const Strip *strip, Form form, Target target) {
    int width = strip->width, vectors = strip->vectors, slices = strip->slices;
    for (int j = 0; j < pass->height; j++) {
        reach_row(pass, strip, j);
        for (int k = 0; k < slices; k++) {
            Target slice = target_from(target, 0, k);
            int v = 0;
            for (; (v + GROUP) * SIMD_LANES <= width; v += GROUP)
                fill_group(pass, form, k * vectors + v, GROUP, slice, v * SIMD_LANES, width - v * SIMD_LANES,
                           j);
            for (; v < vectors; v++)
                fill_group(pass, form, k * vectors + v, 1, slice, v * SIMD_LANES, width - v * SIMD_LANES, j);
        }
    }
}

static bool fill_strip(const Strip *strip, int height, Target target) {
    const NoiseSettings *settings = &strip->noise->settings;
    Fold fold = settings->fold;
    bool finite = true, along_y = strip->along == AXIS_Y;
    Pass pass;
    pass.height = height;
    pass.per_bound = (float)(1 / strip->noise->bound);
    for (int first = 0; first < settings->octaves; first += OCTAVES_AT_ONCE) {
        pass.continues = first > 0;
        pass.count = least(settings->octaves - first, OCTAVES_AT_ONCE);
        for (int k = 0; k < pass.count; k++)
            finite &= SIMD_NAME(layer_prepare)(&pass.layers[k], strip, first + k);
        if (strip->along != NO_SLOPE && fold == FOLD_NONE)
            fill_rows(&pass, strip, (Form){FOLD_NONE, true, along_y}, target);
        else if (strip->along != NO_SLOPE)
            fill_rows(&pass, strip, (Form){fold, true, along_y}, target);
        else if (fold == FOLD_NONE)
            fill_rows(&pass, strip, (Form){FOLD_NONE}, target);
        else if (fold == FOLD_ABSOLUTE)
            fill_rows(&pass, strip, (Form){FOLD_ABSOLUTE}, target);
        else
            fill_rows(&pass, strip, (Form){FOLD_RIDGE}, target);
    }
    return finite;
}

static void lay_ruler(Strip *strip, int axis, const double *values, ptrdiff_t step, int count) {
    Ruler *ruler = &strip->rulers[axis];
    double frequency = strip->noise->settings.frequency;
    int at = 0;
    for (; step == 1 && at + SIMD_LANES / 2 <= count; at += SIMD_LANES / 2)
        doubles_store(ruler->cells + at, doubles_load(values + at) * frequency);
    for (; at < count; at++) ruler->cells[at] = values[at * step] * frequency;
    for (double last = values[(count - 1) * step] * frequency; at % SIMD_LANES; at++) ruler->cells[at] = last;
    ruler->count = at;
}

static bool fill_strips(Strip *strip, const NoiseBlock *block, Target target) {
    const Coordinates *x = &block->axes[AXIS_X], *z = &block->axes[AXIS_Z];
    int room = (strip->along == NO_SLOPE ? STRIP_SLOTS : SLOPE_SLOTS) * SIMD_LANES;
    int columns = least(round_up(block->width, BLOCK_GRAIN), block->depth > 1 ? DEEP_WIDTH : room);
    int slices = strip->noise->settings.dimensions > AXIS_Z ? least(room / columns, STRIP_MAX_SLICES) : 1;
    bool finite = true;
    for (int k = 0; k < block->depth; k += slices) {
        strip->slices = least(block->depth - k, slices);
        lay_ruler(strip, AXIS_Z, z->values + (ptrdiff_t)k * z->slice_stride, z->slice_stride, strip->slices);
        for (int i = 0; i < block->width; i += columns) {
            strip->width = least(block->width - i, columns);
            int padded = round_up(strip->width, BLOCK_GRAIN);
            strip->vectors = padded / SIMD_LANES;
            lay_ruler(strip, AXIS_X, x->values + (ptrdiff_t)i * x->step, x->step, padded);
            finite &= fill_strip(strip, block->height, target_from(target, i, k));
        }
    }
    return finite;
}

bool SIMD_NAME(noise_fill_rows)(const Noise *noise, double stretch, const NoiseBlock *block) {
    Strip strip;
    strip.noise = noise;
    strip.stretch = stretch;
    lay_ruler(&strip, AXIS_Y, block->axes[AXIS_Y].values, block->axes[AXIS_Y].stride, block->height);
    lay_ruler(&strip, AXIS_W, block->axes[AXIS_W].values, 0, 1);
    bool finite = true;
    for (strip.along = NO_SLOPE; strip.along < noise->settings.dimensions; strip.along++) {
        Target target = strip.along == NO_SLOPE ? block->target : block->slopes[strip.along];
        if (target_is_wanted(target)) finite &= fill_strips(&strip, block, target);
    }
    return finite;
}
