// Bounds a function of one input by its chord, and by how far it strays from that.
#include "base/linear.h"

typedef struct {
    Bend bend;
    double start, height, slope;
} Chord;

static double gap_at(const Chord *chord, double input) {
    double value = chord->bend.at(chord->bend.parameter, input);
    return value - chord->height - chord->slope * (input - chord->start);
}

// A convex function is highest at an end, and outside any two of its points it lies above the line through
// them. So three points about the middle bound it from below. For a concave one, swap high and low.
static Interval include_gaps(Interval gaps, const Chord *chord, Interval part) {
    double middle = interval_middle(part), step = interval_radius(part) / 4, gap = gap_at(chord, middle);
    gaps = interval_include(gaps, gap);
    gaps = interval_include(gaps, gap + 4 * (gap - gap_at(chord, middle - step)));
    return interval_include(gaps, gap + 4 * (gap - gap_at(chord, middle + step)));
}

Linear linear_bend(Linear input, Interval range, Bend bend) {
    double first = bend.at(bend.parameter, range.low), last = bend.at(bend.parameter, range.high);
    double width = range.high - range.low;
    Chord chord = {bend, range.low, first, width > 0 ? (last - first) / width : 0};
    Interval gaps = {0, 0}, rest = range;
    if (range.low < bend.inflection && bend.inflection < range.high) {
        gaps = interval_include(gaps, gap_at(&chord, bend.inflection));
        gaps = include_gaps(gaps, &chord, (Interval){range.low, bend.inflection});
        rest.low = bend.inflection;
    }
    gaps = include_gaps(gaps, &chord, rest);
    double size = fabs(first) + fabs(last) + interval_magnitude(gaps) +
                  fabs(chord.slope) * (linear_magnitude(input) + interval_magnitude(range));
    input.centre -= range.low;
    Linear output = linear_scale(input, chord.slope, first + interval_middle(gaps));
    output.error += interval_radius(gaps);
    return linear_allow_rounding(output, 16 * size); // extending the lines magnifies their rounding 9 times
}
