#include "base/math/hyperbolic.h"

#include "base/portable_math.h"

double portable_tanh(double x) { return real_tanh(x); }
