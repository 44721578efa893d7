// Adds up the bounds of a noise's octaves. Each takes the tighter of its own range and what its kind can
// prove within the box.
#include "noise/bounds/sum_bounds.h"

#include "noise/slant.h"

// In floats, a place is rounded to 2^-24 of a cell, and an octave is out by less than this share of its size.
#define PLACE_ERROR 0x1p-23
#define OCTAVE_ERROR 4e-6

// The box in the first octave's cells.
typedef struct {
    const Noise *noise;
    double stretch;
    double centre[AXIS_COUNT], reach[AXIS_COUNT];
    double drift[AXIS_COUNT]; // the most that rounding in doubles can move a point in it
} NoiseBox;

static NoiseBox box_in_cells(const Noise *noise, double stretch, const Enclosure coordinates[AXIS_COUNT]) {
    const NoiseSettings *settings = &noise->settings;
    NoiseBox box = {noise, stretch};
    double centres = 0, drifts = 0;
    for (int axis = 0; axis < settings->dimensions; axis++) {
        Interval range = coordinates[axis].range;
        centres += box.centre[axis] = interval_middle(range) * settings->frequency;
        box.reach[axis] = interval_radius(range) * fabs(settings->frequency);
        drifts += box.drift[axis] = 4 * DBL_EPSILON * interval_magnitude(range) * fabs(settings->frequency);
    }
    for (int axis = 0; settings->kind->is_slanted && axis < settings->dimensions; axis++) {
        box.centre[axis] += centres * simplex_skew(settings->dimensions);
        box.drift[axis] = 4 * drifts;
    }
    return box;
}

// The kind is asked about a box with a margin for rounding. Its answer is then made linear across the box
// without the margin, which all octaves share.
static Linear ask_kind(const NoiseBox *box, int k, int slope_axis) {
    const Noise *noise = box->noise;
    const Octave *octave = &noise->octaves[k];
    OctaveBox own = {&noise->settings, octave_lattice(noise, k), noise->octave_at};
    double margins[AXIS_COUNT] = {0};
    for (int axis = 0; axis < noise->settings.dimensions; axis++) {
        margins[axis] = box->drift[axis] * octave->scale + PLACE_ERROR;
        own.reach[axis] = box->reach[axis] * octave->scale + margins[axis];
        if (!isfinite(own.reach[axis])) return LINEAR_UNKNOWN;
        own.centre[axis] = lattice_place(box->centre[axis] * octave->scale, octave->offset[axis],
                                         octave_period(noise, box->stretch, k, axis));
    }
    Linear linear = noise->settings.kind->bounds->in_box(&own, slope_axis);
    for (int axis = 0; axis < noise->settings.dimensions; axis++) {
        double in_margin = linear.slopes[axis] * margins[axis] / own.reach[axis];
        linear.slopes[axis] -= in_margin;
        linear.error += fabs(in_margin);
    }
    return linear;
}

static Enclosure octave_in_box(const NoiseBox *box, int k, int slope_axis) {
    const NoiseSettings *settings = &box->noise->settings;
    const KindBounds *bounds = settings->kind->bounds;
    Interval range = slope_axis == OF_VALUE
                         ? settings->kind->range(settings)
                         : interval_around(0, bounds ? bounds->steepest(settings) : INFINITY);
    double rounding = OCTAVE_ERROR * interval_magnitude(range);
    Linear linear = bounds ? ask_kind(box, k, slope_axis) : LINEAR_UNKNOWN;
    linear.error += rounding;
    return enclosure_of_both(interval_pad(range, rounding), linear);
}

static double absolute(double unused, double value) {
    (void)unused;
    return fabs(value);
}

static double from_crest(double bound, double size) { return (1 - size / bound) * (1 - size / bound); }

static Enclosure fold_value(const Noise *noise, Enclosure value) {
    if (noise->settings.fold == FOLD_NONE) return value;
    Enclosure size = enclosure_of_both(interval_abs(value.range),
                                       linear_bend(value.linear, value.range, (Bend){absolute, 0, NAN}));
    if (noise->settings.fold == FOLD_ABSOLUTE) return size;
    double bound = noise->bound;
    Interval ridge = {from_crest(bound, fmin(size.range.high, bound)),
                      fmax(from_crest(bound, size.range.low), from_crest(bound, size.range.high))};
    return enclosure_of_both(ridge, linear_bend(size.linear, size.range, (Bend){from_crest, bound, NAN}));
}

// The chain rule. In a crease, the slope may have either sign.
static Enclosure fold_slope(const Noise *noise, Enclosure value, Enclosure slope) {
    Interval signs = {value.range.low > 0 ? 1 : -1, value.range.high < 0 ? -1 : 1};
    Linear factor = linear_of_interval(signs);
    double largest = 1, bound = noise->bound;
    if (noise->settings.fold == FOLD_RIDGE) {
        factor = linear_weigh(factor, -2 / bound, value.linear, 2 / (bound * bound));
        largest = 2 / bound;
    }
    return enclosure_of_both(interval_around(0, largest * interval_magnitude(slope.range)),
                             linear_multiply(factor, slope.linear));
}

static Enclosure folded_octave(const NoiseBox *box, int k, int slope_axis) {
    Enclosure own = octave_in_box(box, k, slope_axis);
    if (slope_axis == OF_VALUE) return fold_value(box->noise, own);
    if (box->noise->settings.fold == FOLD_NONE) return own;
    return fold_slope(box->noise, octave_in_box(box, k, OF_VALUE), own);
}

// From linear across the box of the coordinates, to linear in what they are linear in.
static Linear substitute(Linear across, const Enclosure coordinates[AXIS_COUNT], double frequency) {
    Linear result = {.centre = across.centre, .error = across.error};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (across.slopes[axis] == 0) continue;
        Interval range = coordinates[axis].range;
        double radius = interval_radius(range);
        if (!(radius > 0)) continue;
        Linear way = coordinates[axis].linear;
        way.centre -= interval_middle(range);
        result = linear_weigh(result, 1, way, across.slopes[axis] / (frequency < 0 ? -radius : radius));
    }
    return result;
}

Enclosure noise_in_box(const Noise *noise, double stretch, const Enclosure coordinates[AXIS_COUNT],
                       int slope_axis) {
    const NoiseSettings *settings = &noise->settings;
    if (slope_axis >= settings->dimensions) return enclosure_of_interval((Interval){0, 0});
    NoiseBox box = box_in_cells(noise, stretch, coordinates);
    Enclosure sum = {0};
    double sizes = 0;
    for (int k = 0; k < settings->octaves; k++) {
        Enclosure octave = folded_octave(&box, k, slope_axis);
        double weight = noise->octaves[k].weight;
        if (slope_axis != OF_VALUE) weight *= noise->octaves[k].scale * settings->frequency;
        sum.range.low += weight * (weight < 0 ? octave.range.high : octave.range.low);
        sum.range.high += weight * (weight < 0 ? octave.range.low : octave.range.high);
        sum.linear = linear_weigh(sum.linear, 1, octave.linear, weight);
        sizes += fabs(weight) * (interval_magnitude(octave.range) + 1);
    }
    double rounding = (settings->octaves + 4) * FLT_EPSILON * sizes; // of folding and adding in floats
    sum.linear.error += rounding;
    sum = enclosure_of_both(interval_pad(sum.range, rounding), sum.linear);
    return enclosure_of_both(sum.range, substitute(sum.linear, coordinates, settings->frequency));
}
