// Perlin and value noise on rows and columns.
//
// In a grid, x is the same all the way down a column. A corner's ramp, g . (dx, dy), is then a straight line
// in dy, and fading two corners of a lattice row together in x (and z) leaves a straight line too: a height
// and a rise. A sample between two lattice rows is the fade, in y, of their two lines. So the lines are
// worked out once for each column and lattice row, and every sample then costs three multiplies and no
// hashing. On moving down a cell, the far line becomes the near one. Value noise is the same with no rise.
#include "noise/lanes.h"
#include "noise/split.h"
#include "noise/target.h"

enum {
    VECTORS = BLOCK_MAX_SIDE / SIMD_LANES,
    OCTAVES_AT_ONCE = 8, // whose lines fit in the first-level cache
    GROUP = 4,           // vectors that are summed side by side
};

// The kernel is inlined for constant forms.
typedef struct {
    Corners corners;
    int dimensions;
    bool hashed;
} Form;

typedef struct {
    Floats height, rise; // the value at a distance dy from the lattice row is height + rise * dy
} Line;

typedef struct {
    Span span;
    Floats fade;
} Faded;

// One octave's share of a block.
typedef struct {
    struct {
        Line near, change; // the far line less the near one, both measured from the near row
    } lines[VECTORS];
    Line far[VECTORS];
    Faded columns[VECTORS], z, w;
    CellPlaces rows;
    float row_fades[BLOCK_MAX_SIDE];
    const Lattice *lattice;
    float weight, line_weight; // the lines carry the weight, unless the fold needs the value without it
    uint32_t far_row;
} Layer;

SIMD_INLINE Line lines_mix(Line a, Line b, Floats t) {
    return (Line){mixes(a.height, b.height, t), mixes(a.rise, b.rise, t)};
}

SIMD_INLINE Line corner_3d(const Lattice *lattice, Form form, Uints keys, Floats dx, const Span *z,
                           int side) {
    if (form.corners == CORNERS_HEIGHTS) return (Line){heights_of(bits_of(keys ^ z->keys[side])), {0}};
    Uints gradients = gradients_of(lattice, form.hashed, keys, z->keys[side]);
    return (Line){floats_of_16(FLOAT_GRADIENTS_3D[0], gradients) * dx +
                      floats_of_16(FLOAT_GRADIENTS_3D[2], gradients) * z->away[side],
                  floats_of_16(FLOAT_GRADIENTS_3D[1], gradients)};
}

// The two corners along w, faded together.
SIMD_INLINE Line edge_4d(const Lattice *lattice, Form form, Uints keys, Floats dx, const Span *z, int side,
                         const Faded *w) {
    keys = keys_join(lattice, form.hashed, keys, z->keys[side]);
    Line ends[2];
#pragma GCC unroll 2
    for (int end = 0; end < 2; end++) {
        Uints gradients = gradients_of(lattice, form.hashed, keys, w->span.keys[end]);
        ends[end] = form.corners == CORNERS_HEIGHTS
                        ? (Line){heights_of(bits_of(keys ^ w->span.keys[end])), {0}}
                        : (Line){floats_of_16(FLOAT_GRADIENTS_4D[0], gradients) * dx +
                                     floats_of_16(FLOAT_GRADIENTS_4D[2], gradients) * z->away[side] +
                                     floats_of_16(FLOAT_GRADIENTS_4D[3], gradients) * w->span.away[end],
                                 floats_of_16(FLOAT_GRADIENTS_4D[1], gradients)};
    }
    return lines_mix(ends[0], ends[1], w->fade);
}

SIMD_INLINE Line corner_line(const Lattice *lattice, Form form, const Span *x, int side, Uints y_keys,
                             const Faded *z, const Faded *w) {
    if (form.dimensions == 4) {
        Uints keys = keys_join(lattice, form.hashed, x->keys[side], y_keys);
        return lines_mix(edge_4d(lattice, form, keys, x->away[side], &z->span, 0, w),
                         edge_4d(lattice, form, keys, x->away[side], &z->span, 1, w), z->fade);
    }
    if (form.dimensions == 3) {
        Uints keys = keys_join(lattice, form.hashed, x->keys[side], y_keys);
        return lines_mix(corner_3d(lattice, form, keys, x->away[side], &z->span, 0),
                         corner_3d(lattice, form, keys, x->away[side], &z->span, 1), z->fade);
    }
    if (form.corners == CORNERS_HEIGHTS) return (Line){heights_of(bits_of(x->keys[side] ^ y_keys)), {0}};
    Uints gradients = gradients_of(lattice, form.hashed, x->keys[side], y_keys);
    return (Line){floats_of_16(FLOAT_GRADIENTS_2D[0], gradients) * x->away[side],
                  floats_of_16(FLOAT_GRADIENTS_2D[1], gradients)};
}

// Makes the far lattice row the near one, and this row the far one.
SIMD_INLINE void advance_as(Layer *restrict layer, const Lattice *restrict lattice, Form form, uint32_t row,
                            int vectors) {
    Uints y_keys = (Uints){0} + (form.hashed ? lattice_key(lattice, AXIS_Y, row) : row);
    for (int v = 0; v < vectors; v++) {
        const Faded *x = &layer->columns[v];
        Line near = layer->far[v],
             far = lines_mix(corner_line(lattice, form, &x->span, 0, y_keys, &layer->z, &layer->w),
                             corner_line(lattice, form, &x->span, 1, y_keys, &layer->z, &layer->w), x->fade);
        far = layer->far[v] = (Line){far.height * layer->line_weight, far.rise * layer->line_weight};
        layer->lines[v].near = near;
        layer->lines[v].change = (Line){far.height - far.rise - near.height, far.rise - near.rise};
    }
    layer->far_row = row;
}

static void advance(Layer *layer, const NoiseSettings *settings, uint32_t row, int vectors) {
    const Lattice *lattice = layer->lattice;
    bool flat = settings->dimensions == 2;
    if (settings->dimensions == 4)
        advance_as(layer, lattice, (Form){settings->kind->corners, 4, lattice->hashed}, row, vectors);
    else if (settings->kind->corners == CORNERS_HEIGHTS)
        flat ? advance_as(layer, lattice, (Form){CORNERS_HEIGHTS, 2, true}, row, vectors)
             : advance_as(layer, lattice, (Form){CORNERS_HEIGHTS, 3, true}, row, vectors);
    else if (lattice->hashed)
        flat ? advance_as(layer, lattice, (Form){CORNERS_GRADIENTS, 2, true}, row, vectors)
             : advance_as(layer, lattice, (Form){CORNERS_GRADIENTS, 3, true}, row, vectors);
    else
        flat ? advance_as(layer, lattice, (Form){CORNERS_GRADIENTS, 2, false}, row, vectors)
             : advance_as(layer, lattice, (Form){CORNERS_GRADIENTS, 3, false}, row, vectors);
}

// Some of a noise's octaves, over a block.
typedef struct {
    Layer layers[OCTAVES_AT_ONCE];
    int count, vectors, width;
    bool continues; // from the sum that earlier octaves left in the target
    float per_bound;
    Target target;
} Pass;

SIMD_INLINE void fill_group(const Pass *restrict pass, Fold fold, int first, int group, int j) {
    Floats sums[GROUP] = {0};
    int column = first * SIMD_LANES, left = pass->width - column;
    if (__builtin_expect(pass->continues, false))
#pragma GCC unroll 4
        for (int g = 0; g < group; g++)
            sums[g] = target_load(pass->target, column + g * SIMD_LANES, j, left - g * SIMD_LANES);
    for (const Layer *layer = pass->layers; layer < pass->layers + pass->count; layer++) {
        float dy = layer->rows.fractions[j], v = layer->row_fades[j];
#pragma GCC unroll 4
        for (int g = 0; g < group; g++) {
            Line near = layer->lines[first + g].near, change = layer->lines[first + g].change;
            Floats value = (near.height + near.rise * dy) + (change.height + change.rise * dy) * v;
            if (fold == FOLD_ABSOLUTE) value = floats_abs(value);
            sums[g] += fold == FOLD_RIDGE ? ridge_of(value, pass->per_bound) * layer->weight : value;
        }
    }
    Target target = pass->target;
#pragma GCC unroll 4
    for (int g = 0; g < group; g++) // a whole group is never at the edge
        target_store(target, column + g * SIMD_LANES, j, group == GROUP ? SIMD_LANES : left, sums[g]);
}

SIMD_INLINE void fill_rows(Pass *pass, const NoiseSettings *settings, Fold fold, int height) {
    for (int j = 0; j < height; j++) {
        for (Layer *layer = pass->layers; layer < pass->layers + pass->count; layer++) {
            uint32_t row = layer->rows.cells[j];
            if (j > 0 && row == layer->rows.cells[j - 1]) continue;
            if (j == 0 || row != layer->far_row) advance(layer, settings, row, pass->vectors);
            advance(layer, settings, lattice_next(row, layer->rows.period), pass->vectors);
        }
        int first = 0;
        for (; (first + GROUP) * SIMD_LANES <= pass->width; first += GROUP)
            fill_group(pass, fold, first, GROUP, j);
        for (; first < pass->vectors; first++) fill_group(pass, fold, first, 1, j);
    }
}

// A block's coordinates along one axis, in the first octave's cells. The last is repeated to fill a vector.
typedef struct {
    _Alignas(64) double cells[BLOCK_MAX_SIDE];
    int count;
} Ruler;

static void lay_ruler(const double *values, int step, int count, double frequency, Ruler *ruler) {
    int at = 0;
    for (; step == 1 && at + SIMD_LANES / 2 <= count; at += SIMD_LANES / 2)
        doubles_store(ruler->cells + at, doubles_load(values + at) * frequency);
    for (; at < count; at++) ruler->cells[at] = values[at * step] * frequency;
    for (double last = values[(count - 1) * step] * frequency; at % SIMD_LANES; at++) ruler->cells[at] = last;
    ruler->count = at;
}

static void fade_places(const Noise *noise, double stretch, int k, int axis, const Ruler *ruler,
                        Faded *faded) {
    const Lattice *lattice = octave_lattice(noise, k);
    FadeTerms fade = fade_terms(noise->settings.fade);
    CellPlaces places;
    SIMD_NAME(split_coordinates)(noise, stretch, k, axis, ruler->cells, ruler->count, &places);
    for (int at = 0; at < ruler->count; at += SIMD_LANES) {
        Span span = span_load(lattice, lattice->hashed, &places, axis, at);
        *faded++ = (Faded){span, fades(fade, span.away[0])};
    }
}

static void prepare_layer(const Noise *noise, double stretch, int k, const Ruler rulers[AXIS_COUNT],
                          Layer *layer) {
    FadeTerms fade = fade_terms(noise->settings.fade);
    layer->lattice = octave_lattice(noise, k);
    layer->weight = (float)noise->octaves[k].weight;
    layer->line_weight = noise->settings.fold == FOLD_RIDGE ? 1 : layer->weight;
    memset(layer->far, 0, rulers[AXIS_X].count / SIMD_LANES * sizeof(Line));
    fade_places(noise, stretch, k, AXIS_X, &rulers[AXIS_X], layer->columns);
    if (noise->settings.dimensions > AXIS_Z)
        fade_places(noise, stretch, k, AXIS_Z, &rulers[AXIS_Z], &layer->z);
    if (noise->settings.dimensions > AXIS_W)
        fade_places(noise, stretch, k, AXIS_W, &rulers[AXIS_W], &layer->w);
    SIMD_NAME(split_coordinates)
    (noise, stretch, k, AXIS_Y, rulers[AXIS_Y].cells, rulers[AXIS_Y].count, &layer->rows);
    for (int j = 0; j < rulers[AXIS_Y].count; j += SIMD_LANES)
        floats_store(layer->row_fades + j, fades(fade, floats_load(layer->rows.fractions + j)));
}

void SIMD_NAME(noise_fill_rows)(const Noise *noise, double stretch, const NoiseBlock *block) {
    const NoiseSettings *settings = &noise->settings;
    const Coordinates *axes = block->axes;
    Ruler rulers[AXIS_COUNT];
    lay_ruler(axes[AXIS_X].values, axes[AXIS_X].step, round_up(block->width, BLOCK_GRAIN),
              settings->frequency, &rulers[AXIS_X]);
    lay_ruler(axes[AXIS_Y].values, axes[AXIS_Y].stride, block->height, settings->frequency, &rulers[AXIS_Y]);
    for (int axis = AXIS_Z; axis < settings->dimensions; axis++)
        lay_ruler(axes[axis].values, 0, 1, settings->frequency, &rulers[axis]);
    Pass pass;
    pass.vectors = rulers[AXIS_X].count / SIMD_LANES;
    pass.width = block->width;
    pass.per_bound = (float)(1 / noise->bound);
    pass.target = block->target;
    for (int first = 0; first < settings->octaves; first += OCTAVES_AT_ONCE) {
        pass.continues = first > 0;
        pass.count =
            settings->octaves - first < OCTAVES_AT_ONCE ? settings->octaves - first : OCTAVES_AT_ONCE;
        for (int k = 0; k < pass.count; k++)
            prepare_layer(noise, stretch, first + k, rulers, &pass.layers[k]);
        if (settings->fold == FOLD_NONE)
            fill_rows(&pass, settings, FOLD_NONE, block->height);
        else if (settings->fold == FOLD_ABSOLUTE)
            fill_rows(&pass, settings, FOLD_ABSOLUTE, block->height);
        else
            fill_rows(&pass, settings, FOLD_RIDGE, block->height);
    }
}
