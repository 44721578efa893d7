// The outline that a lathe turns: smoothed, with normals, and shaded by its own hollows.
#pragma once

#include "base/error.h"

typedef struct {
    double radius, y;
} ProfilePoint;

// One circle of a turned surface. Two in the same place make a sharp edge.
typedef struct {
    ProfilePoint point, normal;
    double distance; // along the profile
    float occlusion;
} Ring;

static inline bool profile_same(ProfilePoint a, ProfilePoint b) { return a.radius == b.radius && a.y == b.y; }

// Makes 0 of coordinates that miss it only by rounding, as sin(pi) does, so that a computed profile meets the
// axis and its own start.
void profile_settle_zeros(ProfilePoint *points, int count);

// Runs a curve through the points in `steps` steps from each to the next; 1 joins them straight. Returns the
// count of rings, for which (count - 1) * steps + 1 must have room.
int profile_trace(const ProfilePoint *points, int count, int steps, Ring *rings);

// Sets each ring's occlusion to the share of its view that the turned surface leaves open.
bool profile_occlude(Ring *rings, int count, Error *error);
