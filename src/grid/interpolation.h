// The ways of reading between a grid's samples.
#pragma once

typedef enum { INTERPOLATE_LINEAR, INTERPOLATE_CUBIC, INTERPOLATE_NEAREST } Interpolation;
