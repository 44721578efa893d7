// Bounds Perlin and value noise, by fading linear bounds between the corners just as a point call fades
// numbers.
//
// A box may cross a lattice line. With each fade held at 0 before its cell and at 1 after it,
// mix(mix(a, b, first fade), c, second fade) is the noise on both sides of that line.
#include "noise/bounds/kind_bounds.h"
#include "noise/kinds.h"

#define LONGEST_REACH 0.3 // past this, the noise's own range is nearly always the tighter

typedef struct {
    const OctaveBox *box;
    int slope_axis;
    LatticeLines lines[AXIS_COUNT];
    Linear fades[AXIS_COUNT][2];
    Linear fade_slopes[2]; // along the slope's axis
    uint32_t keys[AXIS_COUNT];
    double away[AXIS_COUNT]; // from the corner that has those keys to the box's centre
} Blend;

typedef struct {
    Linear value, slope;
} Blended;

static double held_fade(double fade, double t) { return t <= 0 ? 0 : t >= 1 ? 1 : fade_value((Fade)fade, t); }

// Every fade is steepest in the middle, and gentler toward each end.
static Interval held_fade_slopes(Fade fade, Interval t) {
    Interval from_middle = interval_abs((Interval){t.low - 0.5, t.high - 0.5});
    return (Interval){from_middle.high < 0.5 ? fade_slope(fade, 0.5 + from_middle.high) : 0,
                      fade_slope(fade, 0.5 + fmin(from_middle.low, 0.5))};
}

static void bound_corner(const Blend *blend, Blended *corner) {
    const OctaveBox *box = blend->box;
    *corner = (Blended){0};
    if (box->settings->kind->corners == CORNERS_HEIGHTS) {
        uint32_t keys = 0;
        for (int axis = 0; axis < AXIS_COUNT; axis++) keys ^= blend->keys[axis];
        corner->value.centre = lattice_height(lattice_bits(keys));
        return;
    }
    double gradient[AXIS_COUNT] = {0};
    gradient_at(box, blend->keys, gradient);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        corner->value.centre += gradient[axis] * blend->away[axis];
        corner->value.slopes[axis] = gradient[axis] * box->reach[axis];
    }
    if (blend->slope_axis != OF_VALUE) corner->slope.centre = gradient[blend->slope_axis];
}

// Fades along this axis and all those before it.
static void blend_along(Blend *blend, int axis, Blended *sum) {
    const LatticeLines *lines = &blend->lines[axis];
    for (int i = 0; i < lines->count; i++) {
        blend->keys[axis] = lines->keys[i];
        blend->away[axis] = blend->box->centre[axis].fraction - (lines->first + i);
        Blended far, *next = i == 0 ? sum : &far;
        axis == 0 ? bound_corner(blend, next) : blend_along(blend, axis - 1, next);
        if (i == 0) continue;
        if (blend->slope_axis != OF_VALUE)
            sum->slope = linear_mix(sum->slope, far.slope, blend->fades[axis][i - 1]);
        if (blend->slope_axis == axis)
            sum->slope = linear_add(sum->slope, linear_multiply(linear_subtract(far.value, sum->value),
                                                                blend->fade_slopes[i - 1]));
        sum->value = linear_mix(sum->value, far.value, blend->fades[axis][i - 1]);
    }
}

static Linear blended_in_box(const OctaveBox *box, int slope_axis) {
    int dimensions = box->settings->dimensions;
    Fade fade = box->settings->fade;
    for (int axis = 0; axis < dimensions; axis++)
        if (box->reach[axis] > LONGEST_REACH) return LINEAR_UNKNOWN;
    Blend blend = {box, slope_axis};
    for (int axis = 0; axis < dimensions; axis++) {
        blend.lines[axis] = lattice_lines_round(box, axis, box->reach[axis]);
        for (int i = 0; i < blend.lines[axis].count - 1; i++) {
            Linear t = linear_constant(box->centre[axis].fraction - (blend.lines[axis].first + i));
            t.slopes[axis] = box->reach[axis];
            blend.fades[axis][i] = linear_bend(t, linear_range(t), (Bend){held_fade, fade, 0.5});
            if (axis == slope_axis)
                blend.fade_slopes[i] = linear_of_interval(held_fade_slopes(fade, linear_range(t)));
        }
    }
    Blended sum;
    blend_along(&blend, dimensions - 1, &sum);
    return slope_axis == OF_VALUE ? sum.value : sum.slope;
}

// The slope is a mix of the corners' own, plus the fade's slope times a mix of the gaps between pairs of
// corners. Two ramps differ by at most the sum of the distances to their corners, which is greatest when the
// sample is in line with one of them and as far to the side as it can be.
static double blended_steepest(const NoiseSettings *settings) {
    double fade = fade_slope(settings->fade, 0.5);
    if (settings->kind->corners == CORNERS_HEIGHTS) return 2 * fade;
    return 1 + fade * (sqrt(settings->dimensions) + sqrt(settings->dimensions - 1));
}

const KindBounds BLENDED_BOUNDS = {blended_in_box, blended_steepest};
