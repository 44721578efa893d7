// Perlin and value noise on rows and columns.
//
// Blending a lattice row's corners in x (and z) leaves, for each column, a straight line in y. Two such lines
// serve every sample between two lattice rows, from registers, at three multiplies each and no hashing.
#include "noise/lanes.h"

enum { GROUP = 2 }; // vectors of columns that go down the block together

// The kernel is inlined for constant forms.
typedef struct {
    NoiseKind kind;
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
    CellPlaces places[3];
    _Alignas(64) float row_fades[BLOCK_MAX_SIDE];
    const Lattice *lattice;
    FadeTerms fade;
    int width, height;
    Tally tally;
    size_t target_stride;
} Pass;

SIMD_INLINE Line lines_mix(Line a, Line b, Floats t) {
    return (Line){mixes(a.height, b.height, t), mixes(a.rise, b.rise, t)};
}

SIMD_INLINE Line corner_3d(const Lattice *lattice, Form form, Uints keys, Floats dx, const Span *z,
                           int side) {
    if (form.kind == NOISE_VALUE) return (Line){heights_of(bits_of(keys ^ z->keys[side])), {0}};
    Uints gradients = gradients_of(lattice, form.hashed, keys, z->keys[side]);
    return (Line){floats_of_16(FLOAT_GRADIENTS_3D[0], gradients) * dx +
                      floats_of_16(FLOAT_GRADIENTS_3D[2], gradients) * z->away[side],
                  floats_of_16(FLOAT_GRADIENTS_3D[1], gradients)};
}

SIMD_INLINE Line corner_line(const Lattice *lattice, Form form, const Span *x, int side, Uints y_keys,
                             const Faded *z) {
    if (form.dimensions == 3) {
        Uints keys = keys_join(lattice, form.hashed, x->keys[side], y_keys);
        return lines_mix(corner_3d(lattice, form, keys, x->away[side], &z->span, 0),
                         corner_3d(lattice, form, keys, x->away[side], &z->span, 1), z->fade);
    }
    if (form.kind == NOISE_VALUE) return (Line){heights_of(bits_of(x->keys[side] ^ y_keys)), {0}};
    Uints gradients = gradients_of(lattice, form.hashed, x->keys[side], y_keys);
    return (Line){floats_of_16(FLOAT_GRADIENTS_2D[0], gradients) * x->away[side],
                  floats_of_16(FLOAT_GRADIENTS_2D[1], gradients)};
}

SIMD_INLINE void lattice_row(const Lattice *lattice, Form form, const Faded x[GROUP], uint32_t row,
                             const Faded *z, float weight, Line lines[GROUP]) {
    Uints y_keys = (Uints){0} + (form.hashed ? lattice_key(lattice, 1, row) : row);
#pragma GCC unroll 2
    for (int g = 0; g < GROUP; g++) {
        Line line = lines_mix(corner_line(lattice, form, &x[g].span, 0, y_keys, z),
                              corner_line(lattice, form, &x[g].span, 1, y_keys, z), x[g].fade);
        lines[g] = (Line){line.height * weight + 0, line.rise * weight}; // adding 0 turns -0 into 0
    }
}

SIMD_INLINE Faded faded_load(const Pass *pass, Form form, int axis, int at) {
    Span span = span_load(pass->lattice, form.hashed, pass->places, axis, at);
    return (Faded){span, fades(pass->fade, span.away[0])};
}

// Fills the rows from j that lie in the same cell, and returns the next row. The lines carry the weight
// already.
SIMD_INLINE int fill_cell(const Pass *restrict pass, Fold fold, bool first, int column, int j,
                          const Line near[GROUP], const Line far[GROUP]) {
    Line change[GROUP];
    for (int g = 0; g < GROUP; g++)
        change[g] = (Line){far[g].height - far[g].rise - near[g].height, far[g].rise - near[g].rise};
    Tally ridge = pass->tally;
    const CellPlaces *y = &pass->places[1];
    const float *earlier = first ? NULL : pass->tally.earlier + j * pass->width + column;
    float *target = pass->tally.target + column;
    uint32_t cell = y->cells[j];
    for (size_t row = 0;; row += pass->width) {
        float dy = y->fractions[j], v = pass->row_fades[j];
#pragma GCC unroll 2
        for (int g = 0; g < GROUP; g++) {
            Floats value =
                (near[g].height + near[g].rise * dy) + (change[g].height + change[g].rise * dy) * v;
            if (fold == FOLD_ABSOLUTE) value = floats_abs(value);
            if (fold == FOLD_RIDGE) value = tally_fold(&ridge, value);
            if (!first) value += floats_load(earlier + row + g * SIMD_LANES);
            floats_store(target + j * pass->target_stride + g * SIMD_LANES, value);
        }
        if (++j == pass->height || y->cells[j] != cell) return j;
    }
}

SIMD_INLINE int fill_cell_folded(const Pass *pass, int column, int j, const Line near[GROUP],
                                 const Line far[GROUP]) {
    bool first = !pass->tally.earlier;
    if (pass->tally.fold == FOLD_RIDGE) return fill_cell(pass, FOLD_RIDGE, first, column, j, near, far);
    if (pass->tally.fold == FOLD_ABSOLUTE) return fill_cell(pass, FOLD_ABSOLUTE, first, column, j, near, far);
    return first ? fill_cell(pass, FOLD_NONE, true, column, j, near, far)
                 : fill_cell(pass, FOLD_NONE, false, column, j, near, far);
}

SIMD_INLINE void fill_octave(const Pass *restrict pass, Form form) {
    const CellPlaces *y = &pass->places[1];
    float weight = pass->tally.fold == FOLD_RIDGE ? 1 : pass->tally.weight;
    Faded z = form.dimensions == 3 ? faded_load(pass, form, 2, 0) : (Faded){0};
    for (int column = 0; column < pass->width; column += GROUP * SIMD_LANES) {
        Faded x[GROUP];
        Line near[GROUP], far[GROUP] = {0};
        for (int g = 0; g < GROUP; g++) x[g] = faded_load(pass, form, 0, column + g * SIMD_LANES);
        uint32_t far_row = ~y->cells[0];
        for (int j = 0; j < pass->height;) {
            if (y->cells[j] != far_row) lattice_row(pass->lattice, form, x, y->cells[j], &z, weight, far);
            for (int g = 0; g < GROUP; g++) near[g] = far[g];
            far_row = lattice_next(y->cells[j], y->period);
            lattice_row(pass->lattice, form, x, far_row, &z, weight, far);
            j = fill_cell_folded(pass, column, j, near, far);
        }
    }
}

static void fill_any_octave(const Pass *pass, const NoiseSettings *settings) {
    bool flat = settings->dimensions == 2;
    if (settings->kind == NOISE_VALUE)
        flat ? fill_octave(pass, (Form){NOISE_VALUE, 2, true})
             : fill_octave(pass, (Form){NOISE_VALUE, 3, true});
    else if (settings->hashed)
        flat ? fill_octave(pass, (Form){NOISE_PERLIN, 2, true})
             : fill_octave(pass, (Form){NOISE_PERLIN, 3, true});
    else
        flat ? fill_octave(pass, (Form){NOISE_PERLIN, 2, false})
             : fill_octave(pass, (Form){NOISE_PERLIN, 3, false});
}

// Returns the count, rounded up to whole vectors by repeating the last value.
static int to_cells(const double *values, int step, int count, double frequency, double *cells) {
    int at = 0;
    for (; step == 1 && at + SIMD_LANES / 2 <= count; at += SIMD_LANES / 2)
        doubles_store(cells + at, doubles_load(values + at) * frequency);
    for (; at < count; at++) cells[at] = values[at * step] * frequency;
    for (double last = values[(count - 1) * step] * frequency; at % SIMD_LANES; at++) cells[at] = last;
    return at;
}

void SIMD_NAME(noise_fill_rows)(const Noise *noise, double stretch, const NoiseBlock *block) {
    const NoiseSettings *settings = &noise->settings;
    const Coordinates *axes = block->axes;
    _Alignas(64) double cells[3][BLOCK_MAX_SIDE];
    int counts[3] = {to_cells(axes[0].values, axes[0].step, block->width, settings->frequency, cells[0]),
                     to_cells(axes[1].values, axes[1].stride, block->height, settings->frequency, cells[1]),
                     to_cells(axes[2].values, 0, 1, settings->frequency, cells[2])};
    Pass pass;
    pass.fade = fade_terms(settings->fade);
    pass.width = block->width;
    pass.height = block->height;
    for (int k = 0; k < settings->octaves; k++) {
        for (int axis = 0; axis < settings->dimensions; axis++)
            SIMD_NAME(split_coordinates)
            (noise, stretch, k, axis, cells[axis], counts[axis], &pass.places[axis]);
        for (int j = 0; j < counts[1]; j += SIMD_LANES)
            floats_store(pass.row_fades + j, fades(pass.fade, floats_load(pass.places[1].fractions + j)));
        pass.lattice = octave_lattice(noise, k);
        pass.tally = tally_for(noise, k, block->values, block->target);
        pass.target_stride = k == settings->octaves - 1 ? block->target_stride : (size_t)block->width;
        fill_any_octave(&pass, settings);
    }
}
