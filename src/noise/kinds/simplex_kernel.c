// Simplex noise in vector code.
//
// A simplex has only a few of its cell's corners. They lie on a walk across the cell that steps first along
// the axis with the greatest fraction, and last along that with the least.
//
// Two and four dimensions never unskew. In n dimensions, a way whose skewed parts are e has the squared
// length sum(e^2) - sum(e)^2 / (n + 1), so the corners' falloffs differ from each other by a few additions. A
// ramp is linear in e, so the unskewing goes into the table of gradients, along with the gain.
#include "noise/kinds/simplex_lanes.h"

// The corners so far. With a falloff q and a ramp r, each adds q^4 r to the value.
typedef struct {
    Floats value;
    Floats along_gradients[AXIS_COUNT],
        along_ways[AXIS_COUNT]; // q^4 times the gradient, and q^3 r times the way
} CornerSum;

typedef struct {
    int dimensions;
    bool sloped;
    const FloatGradientRow *table;
} Form;

SIMD_INLINE void add_corner(Form form, bool is_first, Uints keys, Floats falloff,
                            const Floats away[AXIS_COUNT], CornerSum *sum) {
    Gradient gradient = corner_gradient(form.table, form.dimensions, keys);
    Floats ramp = form.sloped ? ramp_of(form.dimensions, gradient, away)
                              : corner_ramp(form.table, form.dimensions, keys, away);
    sum->value = is_first ? die_away(falloff, ramp) : sum->value + die_away(falloff, ramp);
    if (!form.sloped) return;
    falloff = floats_max(falloff, (Floats){0});
    Floats square = falloff * falloff, pull = square * falloff * ramp;
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++) {
        sum->along_gradients[axis] += square * square * gradient.parts[axis];
        sum->along_ways[axis] += pull * away[axis];
    }
}

// The falloffs were taken `magnified` times over. The slopes are found along the skewed axes, and then
// turned.
SIMD_INLINE void tally_skewed(const Tally *tally, Form form, int at, float magnified, const CornerSum *sum) {
    if (!form.sloped) {
        tally_add(tally, at, sum->value);
        return;
    }
    Floats ways = {0}, total = {0}, slopes[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++) ways += sum->along_ways[axis];
    ways *= 1 / (float)(form.dimensions + 1);
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++)
        total += slopes[axis] = sum->along_gradients[axis] - (sum->along_ways[axis] - ways) * (8 * magnified);
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < form.dimensions; axis++)
        slopes[axis] += total * (float)simplex_skew(form.dimensions);
    tally_add_sloped(tally, form.dimensions, at, sum->value, slopes);
}

SIMD_INLINE void unskew_gradients(int dimensions, float gain, FloatGradientRow *restrict table) {
    const FloatGradientRow *plain = float_gradients_in(dimensions);
    for (int n = 0; n < 16; n += SIMD_LANES) {
        Floats total = floats_load(plain[0] + n);
        for (int axis = 1; axis < dimensions; axis++) total += floats_load(plain[axis] + n);
        for (int axis = 0; axis < dimensions; axis++)
            floats_store(table[axis] + n,
                         gain * (floats_load(plain[axis] + n) - (float)simplex_unskew(dimensions) * total));
    }
}

// The squared distance from the cell's first corner is 2/3 (x^2 - xy + y^2). So that corner's falloff, 1/2
// less that, is 3/4 - (x^2 - xy + y^2) when taken 3/2 times over, and the gain makes up the (2/3)^4 that is
// owed.
#define TRIANGLE_GAIN ((float)(simplex_gain(2) * 16 / 81))

SIMD_INLINE void triangle_falloffs(Floats x, Floats y, Floats falloffs[3]) {
    Floats high = floats_max(x, y), low = floats_min(x, y), gap = high - low;
    falloffs[0] = 0.75F - (high * gap + low * low);
    Floats later = falloffs[0] + (high - 1);
    falloffs[1] = later + gap;
    falloffs[2] = later + low;
}

// The middle corner is (1, 0) where x >= y, and otherwise (0, 1).
SIMD_INLINE void add_triangle(Form form, CellKeys keys, const Floats fractions[AXIS_COUNT], CornerSum *sum) {
    Floats x = fractions[0], y = fractions[1], falloffs[3];
    triangle_falloffs(x, y, falloffs);
    Chosen x_first = at_least(x, y);
    Uints middle = keys.first ^ choose_keys(x_first, keys.flips[0], keys.flips[1]);
    add_corner(form, true, keys.first, falloffs[0], fractions, sum);
    add_corner(form, false, middle, falloffs[1],
               (Floats[AXIS_COUNT]){less_one_in(x_first, x), choose(x_first, y, y - 1)}, sum);
    add_corner(form, false, last_keys(keys, 2), falloffs[2], (Floats[AXIS_COUNT]){x - 1, y - 1}, sum);
}

// The same bits, for lanes that stay long in their cells: all four corners are kept until one moves on.
static void held_triangles(const Lattice *restrict lattice, const CellPlaces *restrict places, int count,
                           Tally tally) {
    FloatGradientRow table[2];
    unskew_gradients(2, TRIANGLE_GAIN, table);
    Held held = held_nothing(places);
    Gradient corners[4] = {0};
    for (int at = 0; at < count; at += SIMD_LANES) {
        if (has_moved(places, 2, at, &held))
            corner_gradients(lattice, (const FloatGradientRow *)table, 2, places, at, corners);
        Floats x = floats_load(places[0].fractions + at), y = floats_load(places[1].fractions + at),
               falloffs[3];
        triangle_falloffs(x, y, falloffs);
        Floats middle = floats_blend((Ints)(x - y), ramp_of(2, corners[2], (Floats[AXIS_COUNT]){x, y - 1}),
                                     ramp_of(2, corners[1], (Floats[AXIS_COUNT]){x - 1, y}));
        tally_add(&tally, at,
                  die_away(falloffs[0], ramp_of(2, corners[0], (Floats[AXIS_COUNT]){x, y})) +
                      die_away(falloffs[1], middle) +
                      die_away(falloffs[2], ramp_of(2, corners[3], (Floats[AXIS_COUNT]){x - 1, y - 1})));
    }
}

// Judges by the first few vectors.
static bool lanes_linger(const CellPlaces *places, int count) {
    Held held = held_nothing(places);
    int stays = 0;
    for (int at = 0; at < count && at < 5 * SIMD_LANES; at += SIMD_LANES)
        stays += !has_moved(places, 2, at, &held);
    return stays >= (SIMD_LANES == 4 ? 1 : 3); // four lanes pay more for each gradient that they look up
}

SIMD_INLINE void add_tetrahedron_corner(Form form, bool is_first, Uints keys, Floats x, Floats y, Floats z,
                                        CornerSum *sum) {
    add_corner(form, is_first, keys, 0.5F - (x * x + y * y + z * z), (Floats[AXIS_COUNT]){x, y, z}, sum);
}

// After a number of steps, unskewing moves a corner back by that many sixths on each axis.
SIMD_INLINE void add_tetrahedron(Form form, CellKeys keys, const Floats fractions[AXIS_COUNT],
                                 CornerSum *sum) {
    Floats x = fractions[0], y = fractions[1], z = fractions[2];
    Chosen xy = at_least(x, y), xz = at_least(x, z), yz = at_least(y, z);
    Floats shift = (x + y + z) * (float)simplex_unskew(3);
    x -= shift, y -= shift, z -= shift;
    add_tetrahedron_corner(form, true, keys.first, x, y, z, sum);

    Chosen x_first = in_both(xy, xz), y_first = in_first_alone(yz, xy), z_later = in_either(xz, yz);
    Floats near = floats_splat((float)simplex_unskew(3)), far = near - 1;
    Uints own =
        keys.first ^ choose_keys(z_later, choose_keys(x_first, keys.flips[0], keys.flips[1]), keys.flips[2]);
    add_tetrahedron_corner(form, false, own, x + choose(x_first, far, near), y + choose(y_first, far, near),
                           z + choose(z_later, near, far), sum);

    Chosen x_earlier = in_either(xy, xz), y_last = in_first_alone(xy, yz), z_last = in_both(xz, yz);
    near = floats_splat((float)(2 * simplex_unskew(3))), far = near - 1;
    Uints last = last_keys(keys, 3);
    own = last ^ choose_keys(x_earlier, choose_keys(y_last, keys.flips[1], keys.flips[2]), keys.flips[0]);
    add_tetrahedron_corner(form, false, own, x + choose(x_earlier, far, near), y + choose(y_last, near, far),
                           z + choose(z_last, near, far), sum);

    add_tetrahedron_corner(form, false, last, x - 0.5F, y - 0.5F, z - 0.5F, sum);
}

SIMD_INLINE void tally_tetrahedron(const Tally *tally, Form form, int at, const CornerSum *sum) {
    float gain = (float)simplex_gain(3);
    Floats slopes[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < 3; axis++)
        slopes[axis] = (sum->along_gradients[axis] - sum->along_ways[axis] * 8) * gain;
    if (form.sloped)
        tally_add_sloped(tally, 3, at, sum->value * gain, slopes);
    else
        tally_add(tally, at, sum->value * gain);
}

// The corner that has stepped along each axis whose fraction is at least `least`. Where two fractions are
// equal that can be a step too many, but the sample is then on the face opposite this corner, which adds
// nothing.
SIMD_INLINE void add_inner_corner(Form form, CellKeys keys, const Floats fractions[AXIS_COUNT], Floats least,
                                  Floats falloff, CornerSum *sum) {
    Floats away[AXIS_COUNT];
#pragma GCC unroll AXIS_COUNT
    for (int axis = 0; axis < 4; axis++) {
        Chosen far = at_least(fractions[axis], least);
        keys.first = flipped_in(far, keys.first, keys.flips[axis]);
        away[axis] = less_one_in(far, fractions[axis]);
    }
    add_corner(form, false, keys.first, falloff, away, sum);
}

// The falloffs are worked out from the cell's centre, where floats lose least.
SIMD_INLINE void add_pentachoron(Form form, CellKeys keys, const Floats fractions[AXIS_COUNT],
                                 CornerSum *sum) {
    Floats x = fractions[0], y = fractions[1], z = fractions[2], w = fractions[3];
    Floats highs[2] = {floats_max(x, y), floats_max(z, w)}, lows[2] = {floats_min(x, y), floats_min(z, w)};
    Floats middles[2] = {floats_min(highs[0], highs[1]), floats_max(lows[0], lows[1])};
    Floats sorted[4] = {floats_max(highs[0], highs[1]), floats_max(middles[0], middles[1]),
                        floats_min(middles[0], middles[1]), floats_min(lows[0], lows[1])};
    Floats a = sorted[0] - 0.5F, b = sorted[1] - 0.5F, c = sorted[2] - 0.5F, d = sorted[3] - 0.5F;
    Floats upper = a + b, lower = c + d, total = upper + lower, fifth = total * 0.2F;
    Floats square = (a * a + b * b) + (c * c + d * d) - total * fifth;
    Floats outer = 0.3F - square, inner = -0.3F - square, lean = total * 0.6F;
    add_corner(form, true, keys.first, outer - fifth, fractions, sum);
    add_inner_corner(form, keys, fractions, sorted[0], inner + (a + a - lean), sum);
    add_inner_corner(form, keys, fractions, sorted[1], (upper - lower - 0.5F) - square, sum);
    add_inner_corner(form, keys, fractions, sorted[2], inner - (d + d - lean), sum);
    add_corner(form, false, last_keys(keys, 4), outer + fifth,
               (Floats[AXIS_COUNT]){x - 1, y - 1, z - 1, w - 1}, sum);
}

SIMD_INLINE void simplex_lanes(const Lattice *restrict lattice, int dimensions, bool sloped,
                               const CellPlaces *restrict places, int count, Tally tally) {
    FloatGradientRow unskewed[AXIS_COUNT];
    if (dimensions != 3)
        unskew_gradients(dimensions, dimensions == 2 ? TRIANGLE_GAIN : (float)simplex_gain(4), unskewed);
    Form form = {dimensions, sloped,
                 dimensions == 3 ? FLOAT_GRADIENTS_3D : (const FloatGradientRow *)unskewed};
    Window room;
    const Window *window = open_window(lattice, dimensions, places, count, &room) ? &room : NULL;
    for (int at = 0; at < count; at += SIMD_LANES) {
        CellKeys keys = cell_keys(lattice, window, dimensions, places, at);
        Floats fractions[AXIS_COUNT];
        fractions_load(places, dimensions, at, fractions);
        CornerSum sum = {0};
        if (dimensions == 2) {
            add_triangle(form, keys, fractions, &sum);
            tally_skewed(&tally, form, at, 1.5F, &sum);
        } else if (dimensions == 3) {
            add_tetrahedron(form, keys, fractions, &sum);
            tally_tetrahedron(&tally, form, at, &sum);
        } else {
            add_pentachoron(form, keys, fractions, &sum);
            tally_skewed(&tally, form, at, 1, &sum);
        }
    }
}

SIMD_INLINE void simplex_any(int dimensions, bool sloped, const Lattice *lattice,
                             const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    if (dimensions == 2)
        simplex_lanes(lattice, 2, sloped, places, count, tally);
    else if (dimensions == 3)
        simplex_lanes(lattice, 3, sloped, places, count, tally);
    else
        simplex_lanes(lattice, 4, sloped, places, count, tally);
}

static void simplex_batch(const NoiseSettings *settings, const Lattice *lattice,
                          const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    if (settings->dimensions == 2 && lanes_linger(places, count))
        held_triangles(lattice, places, count, tally);
    else
        simplex_any(settings->dimensions, false, lattice, places, count, tally);
}

static void simplex_sloped(const NoiseSettings *settings, const Lattice *lattice,
                           const CellPlaces places[AXIS_COUNT], int count, Tally tally) {
    simplex_any(settings->dimensions, true, lattice, places, count, tally);
}

const KindKernels SIMD_NAME(simplex_kernels) = {simplex_at, simplex_batch, simplex_sloped};
