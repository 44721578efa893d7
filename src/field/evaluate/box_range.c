// Each step has the range that primitives.def gives it, and linear bounds where there is a rule for those
// here. The tighter of the two goes on to the next step. A primitive with no rule is still bounded soundly.
//
// The masks, the curve and the remainder have closer rules here than in range.c, whose results set the scale
// of exported terrain and so must not change.
#include "field/evaluate/box_range.h"

#include "field/evaluate/range.h"
#include "grid/surface_bounds.h"
#include "noise/bounds/sum_bounds.h"

typedef struct {
    const Program *program;
    const StepRange *found; // so far
    const Step *step;
    Enclosure inputs[PRIMITIVE_MAX_ARITY];
    Interval plain; // from primitives.def
} Operands;

static Enclosure enclosure_of_step(const StepRange *step) { return (Enclosure){step->range, step->linear}; }

static Enclosure rounded(Interval range, Linear linear, double magnitude) {
    return enclosure_of_both(range, linear_allow_rounding(linear, magnitude));
}

static Enclosure difference(Enclosure u, Enclosure v) {
    Linear linear = linear_subtract(u.linear, v.linear);
    return rounded((Interval){u.range.low - v.range.high, u.range.high - v.range.low}, linear,
                   linear_magnitude(linear));
}

static Enclosure product(Interval plain, Linear u, Linear v) {
    return rounded(plain, linear_multiply(u, v), linear_magnitude(u) * linear_magnitude(v));
}

static double unary_value(double op, double u) { return arithmetic_value((Primitive)op, u, 0, 0); }
static double power_value(double exponent, double u) { return arithmetic_value(PRIM_POWER, u, exponent, 0); }
static double quotient(double numerator, double u) { return numerator / u; }

static Enclosure bent(Interval plain, Enclosure u, Bend bend) {
    return enclosure_of_both(plain, linear_bend(u.linear, u.range, bend));
}

static Enclosure unary(const Operands *in, double inflection) {
    return bent(in->plain, in->inputs[0], (Bend){unary_value, in->step->op, inflection});
}

// u, for a step that is u - floor(u); or else 0.
static int before_fraction(const Program *program, int index) {
    const Step *step = &program->steps[index], *whole = &program->steps[step->inputs[1]];
    bool is_fraction =
        step->op == PRIM_SUBTRACT && whole->op == PRIM_FLOOR && whole->inputs[0] == step->inputs[0];
    return is_fraction ? step->inputs[0] : 0;
}

// The angle of a cylinder, a sphere or a torus is 2 pi times a fraction. It jumps by a turn at the seam,
// which a sine does not see.
static Enclosure angle_without_seam(const Operands *in) {
    const Step *steps = in->program->steps, *angle = &steps[in->step->inputs[0]];
    if (angle->op != PRIM_MULTIPLY || steps[angle->inputs[1]].op != PRIM_CONSTANT ||
        steps[angle->inputs[1]].number != 2 * PI)
        return in->inputs[0];
    int turns = before_fraction(in->program, angle->inputs[0]);
    if (!turns) return in->inputs[0];
    Linear linear = in->found[turns].linear;
    linear.centre -= floor(linear.centre);
    linear = linear_scale(linear, 2 * PI, 0);
    return rounded(INTERVAL_ALL, linear, 4 * PI + linear_magnitude(linear));
}

// A sine has an inflection at `crossing`, and at every half turn from there.
static Enclosure wave(const Operands *in, double crossing) {
    Enclosure angle = angle_without_seam(in);
    if (!(interval_radius(angle.range) < 1.5 && interval_magnitude(angle.range) < 1e12))
        return enclosure_of_interval(in->plain);
    double inflection = crossing + PI * floor((interval_middle(angle.range) - crossing) / PI + 0.5);
    Linear linear = linear_bend(angle.linear, angle.range, (Bend){unary_value, in->step->op, inflection});
    return rounded(in->plain, linear, interval_magnitude(angle.range));
}

// The least is (u + v - |u - v|) / 2, and the greatest has a plus.
static Enclosure extreme(const Operands *in, double sign) {
    Enclosure u = in->inputs[0], v = in->inputs[1], gap = difference(u, v);
    if (gap.range.high <= 0) return enclosure_of_both(in->plain, sign < 0 ? u.linear : v.linear);
    if (gap.range.low >= 0) return enclosure_of_both(in->plain, sign < 0 ? v.linear : u.linear);
    Linear size = linear_bend(gap.linear, gap.range, (Bend){unary_value, PRIM_ABS, NAN});
    return rounded(in->plain, linear_weigh(linear_add(u.linear, v.linear), 0.5, size, sign / 2),
                   linear_magnitude(u.linear) + linear_magnitude(v.linear));
}

static Enclosure is_below(Enclosure u, Enclosure v) {
    Interval gap = difference(u, v).range;
    return enclosure_of_interval((Interval){gap.high < 0 ? 1 : 0, gap.low >= 0 ? 0 : 1});
}

// Where the quotient's floor is settled, the remainder is a plain difference.
static Enclosure remainder_of(const Operands *in) {
    Enclosure u = in->inputs[0], v = in->inputs[1];
    Interval wholes = INTERVAL_EMPTY, range = INTERVAL_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        double a = corner & 1 ? u.range.high : u.range.low, b = corner & 2 ? v.range.high : v.range.low;
        wholes = interval_include(wholes, floor(a / b));
        range = interval_include(range, modulo(a, b));
    }
    if (interval_holds(v.range, 0) || wholes.low != wholes.high) return enclosure_of_interval(in->plain);
    double magnitude = linear_magnitude(u.linear) + fabs(wholes.low) * linear_magnitude(v.linear);
    return rounded(interval_overlap(in->plain, interval_pad(range, 4 * DBL_EPSILON * magnitude)),
                   linear_weigh(u.linear, 1, v.linear, -wholes.low), magnitude);
}

// By the mean value theorem.
static Enclosure through_curve(const Operands *in) {
    Enclosure u = in->inputs[0];
    const Curve *curve = in->step->data;
    CurveBounds bounds = curve_in_interval(curve, u.range);
    if (in->step->is_slope) return enclosure_of_interval(bounds.slopes);
    double middle = interval_middle(u.range), slope = interval_middle(bounds.slopes);
    u.linear.centre -= middle;
    Linear linear = linear_scale(u.linear, slope, curve_at(curve, middle));
    linear.error += interval_radius(bounds.slopes) * interval_radius(u.range);
    double sizes = 16 * interval_magnitude(in->plain) + fabs(slope) * linear_magnitude(in->inputs[0].linear);
    return rounded(interval_overlap(in->plain, bounds.values), linear, sizes);
}

// For inputs that are finite numbers.
static Enclosure of_numbers(const Operands *in) {
    Enclosure u = in->inputs[0], v = in->inputs[1], t = in->inputs[2];
    Interval plain = in->plain;
    switch (in->step->op) {
    case PRIM_ADD: {
        Linear sum = linear_add(u.linear, v.linear);
        return rounded(plain, sum, linear_magnitude(sum));
    }
    case PRIM_SUBTRACT:
        if (!before_fraction(in->program, (int)(in->step - in->program->steps))) return difference(u, v);
        return enclosure_of_both(interval_overlap(plain, (Interval){0, 1}), difference(u, v).linear);
    case PRIM_MULTIPLY:
    case PRIM_CHAIN: return product(plain, u.linear, v.linear);
    case PRIM_DIVIDE:
        if (interval_holds(v.range, 0)) break;
        if (v.range.low == v.range.high) return product(plain, u.linear, linear_constant(1 / v.range.low));
        return product(plain, u.linear, linear_bend(v.linear, v.range, (Bend){quotient, 1, NAN}));
    case PRIM_MIX:
        return rounded(plain, linear_mix(u.linear, v.linear, t.linear),
                       2 * (linear_magnitude(u.linear) + linear_magnitude(v.linear)) *
                           (1 + linear_magnitude(t.linear)));
    case PRIM_POWER:
        if (v.range.low != v.range.high || !interval_is_finite(plain) ||
            (v.range.low < 0 && interval_holds(u.range, 0)))
            break;
        return bent(plain, u, (Bend){power_value, v.range.low, 0});
    case PRIM_ABS:
    case PRIM_EXP:
    case PRIM_LOG: return unary(in, NAN);
    case PRIM_SQRT:
    case PRIM_TANH: return unary(in, 0);
    case PRIM_EASE: return unary(in, 0.5);
    case PRIM_SIN: return wave(in, 0);
    case PRIM_COS: return wave(in, PI / 2);
    case PRIM_MIN: return extreme(in, -1);
    case PRIM_MAX: return extreme(in, 1);
    case PRIM_BELOW: return is_below(u, v);
    case PRIM_ABOVE: return is_below(v, u);
    case PRIM_MODULO: return remainder_of(in);
    case PRIM_CURVE: return through_curve(in);
    default: break;
    }
    return enclosure_of_interval(plain);
}

static StepRange step_of(Enclosure enclosure, bool may_be_nan) {
    return (StepRange){enclosure.range, may_be_nan, enclosure.linear};
}

// A noise or a surface reads a coordinate that is NaN as some number.
static void read_coordinates(Operands *in) {
    for (int k = 0; k < PRIMITIVE_MAX_ARITY; k++)
        if (in->found[in->step->inputs[k]].may_be_nan) in->inputs[k] = enclosure_of_interval(INTERVAL_ALL);
}

static StepRange bound_noise(Operands *in) {
    read_coordinates(in);
    const Step *step = in->step;
    Enclosure own =
        noise_in_box(step->data, step->number, in->inputs, step->is_slope ? step->axis : OF_VALUE);
    return step_of(enclosure_of_both(interval_overlap(own.range, in->plain), own.linear), false);
}

static StepRange bound_surface(Operands *in) {
    read_coordinates(in);
    const Step *step = in->step;
    SurfaceBounds bounds = surface_in_box(step->data, (Interval[]){in->inputs[0].range, in->inputs[1].range});
    Interval range = !step->is_slope ? bounds.values : step->axis < 2 ? bounds.slopes[step->axis] : in->plain;
    return step_of(enclosure_of_interval(interval_overlap(range, in->plain)), bounds.has_voids);
}

static StepRange bound_volume(Operands *in) {
    read_coordinates(in);
    const Volume *volume = in->step->data;
    Interval box[] = {in->inputs[0].range, in->inputs[1].range, in->inputs[2].range};
    return step_of(enclosure_of_interval(in->step->is_slope ? in->plain : volume_range_in_box(volume, box)),
                   volume->has_voids);
}

// A test that is NaN chooses the second.
static StepRange bound_choice(const Operands *in) {
    const StepRange *test = &in->found[in->step->inputs[0]];
    const StepRange *yes = &in->found[in->step->inputs[1]], *no = &in->found[in->step->inputs[2]];
    if (test->range.high <= 0) return *no;
    if (test->range.low > 0 && !test->may_be_nan) return *yes;
    return step_of(enclosure_of_interval(in->plain), yes->may_be_nan || no->may_be_nan);
}

static StepRange bound_arithmetic(const Operands *in) {
    Primitive op = in->step->op;
    bool has_nan = false, has_infinity = false, is_mask = op == PRIM_BELOW || op == PRIM_ABOVE;
    for (int k = 0; k < PRIMITIVES[op].arity; k++) {
        has_nan |= in->found[in->step->inputs[k]].may_be_nan;
        has_infinity |= !interval_is_finite(in->inputs[k].range);
    }
    if (has_nan || has_infinity) {
        // A negative number to the power of NaN is 0.
        Interval range = op == PRIM_POWER && has_nan ? interval_include(in->plain, 0) : in->plain;
        bool keeps_numbers = op == PRIM_MIN || op == PRIM_MAX || op == PRIM_ABS || op == PRIM_EXP;
        return step_of(enclosure_of_interval(range), !is_mask && (has_nan || !keeps_numbers));
    }
    bool divides = op == PRIM_DIVIDE || op == PRIM_MODULO;
    bool overflows = op == PRIM_MIX && !interval_is_finite(in->plain);
    return step_of(of_numbers(in), overflows || (divides && interval_holds(in->inputs[1].range, 0)));
}

static StepRange bound_coordinate(Interval side, int axis) {
    Linear linear = linear_constant(interval_middle(side));
    linear.slopes[axis] = interval_radius(side);
    return step_of(rounded(side, linear, interval_magnitude(side)), false);
}

static StepRange bound_step(const Program *program, const Step *step, const Interval box[AXIS_COUNT],
                            const StepRange *found) {
    if (step->op == PRIM_CONSTANT && isfinite(step->number))
        return (StepRange){{step->number, step->number}, false, linear_constant(step->number)};
    if (step->op == PRIM_COORDINATE) return bound_coordinate(box[step->axis], step->axis);
    Operands in = {program, found, step};
    for (int k = 0; k < PRIMITIVE_MAX_ARITY; k++) in.inputs[k] = enclosure_of_step(&found[step->inputs[k]]);
    in.plain = step_range(step, in.inputs[0].range, in.inputs[1].range, in.inputs[2].range, true);
    switch (step->op) {
    case PRIM_CONSTANT: return step_of(enclosure_of_interval(in.plain), isnan(step->number));
    case PRIM_CALLBACK: return step_of(enclosure_of_interval(in.plain), false);
    case PRIM_NOISE: return bound_noise(&in);
    case PRIM_SURFACE: return bound_surface(&in);
    case PRIM_VOLUME: return bound_volume(&in);
    case PRIM_SELECT: return bound_choice(&in);
    default: return bound_arithmetic(&in);
    }
}

void program_range_in_box(const Program *program, const Interval box[AXIS_COUNT], StepRange *steps) {
    steps[0] = (StepRange){0};
    for (int i = 1; i < program->count; i++) steps[i] = bound_step(program, &program->steps[i], box, steps);
    for (int k = 0; k < program->result_count; k++)
        steps[program->results[k]].range = range_with_floats(steps[program->results[k]].range);
}
