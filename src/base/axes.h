// The axes of the space in which noises and fields lie.
#pragma once

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_W, AXIS_COUNT };

// Whatever reads fewer axes than this still counts as a function of the plane.
enum { LEAST_DIMENSIONS = 2 };

static const char *const AXIS_NAMES[AXIS_COUNT + 1] = {"x", "y", "z", "w"}; // ends with NULL
