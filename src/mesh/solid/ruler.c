#include "mesh/solid/ruler.h"

#include "base/limits.h"
#include "base/memory.h"

enum { SPACING_BITS = 5, QUANTUM_BITS = 9, FLOAT_BITS = 24 };

static double power_of_2_below(double number) { return ldexp(1, ilogb(number)); }
static double round_to(double number, double step) { return rint(number / step) * step; }

static double plane_at(const Ruler *ruler, double from, double to, int index) {
    return index == ruler->cells ? to : from + (to - from) * index / ruler->cells;
}

// Floats hold the origin too if they can, since other programs will read it as floats.
static double origin_of(const Ruler *ruler, double from, double to) {
    if (fmax(-from, to) < ldexp(ruler->quantum, FLOAT_BITS)) return 0;
    double middle = (from + to) / 2;
    double as_float = round_to(middle, ldexp(power_of_2_below(fabs(middle)), 1 - FLOAT_BITS));
    return round_to(fabs(as_float - middle) < to - from ? as_float : middle, ruler->quantum);
}

// The chunks on both sides of a wall sample the blocks beside it, and must do so at the very same places.
// Their spacings may differ in the last bits, which this rounds away.
static double half_block_at(const Ruler *ruler, double wall, double spacing) {
    double step = power_of_2_below(fabs(wall) + ruler->spacing * SOLID_MAX_SIDE) * 0x1p-36;
    return round_to(spacing / 2, fmin(step, ruler->quantum));
}

static void lay_block_centers(Ruler *ruler, double from, double to, int margin) {
    double spacing = (to - from) / ruler->cells, *centers = ruler->samples + margin;
    for (int i = 0; i < ruler->cells; i++) centers[i] = from + (to - from) * (i + 0.5) / ruler->cells;
    double first = half_block_at(ruler, from, spacing), last = half_block_at(ruler, to, spacing);
    centers[0] = from + first;
    centers[ruler->cells - 1] = to - last;
    if (margin) centers[-1] = from - first, centers[ruler->cells] = to + last;
}

bool ruler_lay(Ruler *ruler, const SolidSettings *settings, int axis, Error *error) {
    double from = fmin(settings->from[axis], settings->to[axis]);
    double to = fmax(settings->from[axis], settings->to[axis]);
    bool is_smooth = settings->style == SOLID_SMOOTH;
    ruler->cells = settings->size[axis] - is_smooth;
    ruler->count = settings->size[axis] + 2 * ruler_margin(settings);
    double spacing = (to - from) / ruler->cells;
    if (from == to)
        return error_set(error, "from and to must differ in %s, or the box is flat", AXIS_NAMES[axis]);
    if (spacing < fmax(fmax(-from, to) * 0x1p-42, 1 / LIMIT_COORDINATE))
        return error_set(error, "the samples are %g apart in %s, which is too close to tell apart at %g",
                         spacing, AXIS_NAMES[axis], from);
    ruler->spacing = round_to(spacing, ldexp(power_of_2_below(spacing), -SPACING_BITS));
    ruler->quantum = ldexp(power_of_2_below(ruler->spacing), -QUANTUM_BITS);
    ruler->origin = origin_of(ruler, from, to);

    ruler->samples = memory_alloc(ruler->count, sizeof *ruler->samples, error);
    ruler->planes = ruler->samples ? memory_alloc(ruler->cells + 1, sizeof *ruler->planes, error) : NULL;
    if (!ruler->planes) return false;
    for (int i = 0; i <= ruler->cells; i++) {
        double plane = plane_at(ruler, from, to, i);
        ruler->planes[i] = ruler_round(ruler, plane);
        if (is_smooth) ruler->samples[i] = plane;
    }
    if (!is_smooth) lay_block_centers(ruler, from, to, ruler_margin(settings));
    return true;
}

void ruler_free(Ruler *ruler) {
    memory_free(ruler->samples);
    memory_free(ruler->planes);
}
