#include "noise/noise1.h"

#include <math.h>

#include "base/portable_math.h"
#include "noise/fade.h"

double noise_hash1(double n) {
    double scaled = portable_sin(n * 127.1 + 311.7) * 43758.5453;
    return fmin(scaled - floor(scaled), 1 - 0x1p-53); // a tiny negative number's fraction rounds up to 1
}

double noise_noise1(double x, double seed) {
    double whole = floor(x), n = whole + 101 * seed;
    double left = noise_hash1(n), right = noise_hash1(n + 1);
    return left + (right - left) * fade_value(FADE_SMOOTHSTEP, x - whole);
}
