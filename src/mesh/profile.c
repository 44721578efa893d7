#include "mesh/profile.h"

#include <math.h>

static const double ROUNDING = 1e-12; // of the largest coordinate

static ProfilePoint between(ProfilePoint from, ProfilePoint to) {
    return (ProfilePoint){to.radius - from.radius, to.y - from.y};
}

static double length_of(ProfilePoint v) { return sqrt(v.radius * v.radius + v.y * v.y); }

static ProfilePoint blend(ProfilePoint a, double of_a, ProfilePoint b, double of_b) {
    return (ProfilePoint){a.radius * of_a + b.radius * of_b, a.y * of_a + b.y * of_b};
}

void profile_settle_zeros(ProfilePoint *points, int count) {
    double largest = 0;
    for (int i = 0; i < count; i++) largest = fmax(largest, fmax(fabs(points[i].radius), fabs(points[i].y)));
    for (int i = 0; i < count; i++) {
        if (fabs(points[i].radius) < ROUNDING * largest) points[i].radius = 0;
        if (fabs(points[i].y) < ROUNDING * largest) points[i].y = 0;
    }
}

// The direction in which the curve passes point i: that of the circle through it and its neighbours, which
// unevenly spaced points cannot throw into a loop. A repeated neighbour is no neighbour.
static ProfilePoint direction_at(const ProfilePoint *points, int count, int i) {
    bool closed = count > 2 && profile_same(points[0], points[count - 1]);
    int previous = i > 0 ? i - 1 : (closed ? count - 2 : i), next = i < count - 1 ? i + 1 : (closed ? 1 : i);
    ProfilePoint in = between(points[previous], points[i]), out = between(points[i], points[next]);
    double before = length_of(in), after = length_of(out);
    ProfilePoint sum =
        before > 0 && after > 0 ? blend(in, after / before, out, before / after) : blend(in, 1, out, 1);
    double length = length_of(sum);
    return length > 0 ? (ProfilePoint){sum.radius / length, sum.y / length} : (ProfilePoint){0, 1};
}

// A point on the cubic from a to b with the given velocities at its ends.
static Ring ring_on_curve(ProfilePoint a, ProfilePoint at_a, ProfilePoint b, ProfilePoint at_b, double t) {
    double s = 1 - t;
    ProfilePoint chord = between(a, b);
    ProfilePoint point = blend(blend(a, 1, chord, t * t * (3 - 2 * t)), 1, blend(at_a, s, at_b, -t), s * t);
    ProfilePoint velocity = blend(chord, 6 * s * t, blend(at_a, s * (1 - 3 * t), at_b, t * (3 * t - 2)), 1);
    double speed = length_of(velocity);
    ProfilePoint normal =
        speed > 0 ? (ProfilePoint){velocity.y / speed, -velocity.radius / speed} : (ProfilePoint){1, 0};
    return (Ring){{fmax(point.radius, 0), point.y}, normal};
}

int profile_trace(const ProfilePoint *points, int count, int steps, Ring *rings) {
    int made = 0;
    for (int i = 0; i < count; i++) {
        ProfilePoint direction = direction_at(points, count, i);
        rings[made++] = (Ring){points[i], {direction.y, -direction.radius}};
        if (i == count - 1 || profile_same(points[i], points[i + 1])) continue;
        double chord = length_of(between(points[i], points[i + 1]));
        ProfilePoint leaving = blend(direction, chord, direction, 0);
        ProfilePoint arriving = blend(direction_at(points, count, i + 1), chord, direction, 0);
        for (int step = 1; step < steps; step++)
            rings[made++] = ring_on_curve(points[i], leaving, points[i + 1], arriving, (double)step / steps);
    }
    for (int i = 1; i < made; i++)
        rings[i].distance = rings[i - 1].distance + length_of(between(rings[i - 1].point, rings[i].point));
    return made;
}
