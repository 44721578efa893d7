// Seeded arguments for the elementary functions, aimed at the places where each is hard. They are made by
// exactly specified arithmetic, so they are the same on every system.
#pragma once

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/portable_math.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

typedef struct {
    double x, y;
} Case;

static uint64_t case_state;

// Steele, Lea and Flood's SplitMix64.
static inline uint64_t draw_bits(void) {
    uint64_t bits = case_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline int draw_whole(int low, int high) {
    return low + (int)(draw_bits() % (unsigned)(high - low + 1));
}
static inline double draw(double low, double high) {
    return low + (high - low) * ((double)(draw_bits() >> 11) * 0x1p-53);
}
static inline double either_sign(double x) { return draw_bits() & 1 ? -x : x; }

// Every power of two from 2^low to 2^high is as likely as another.
static inline double draw_size(int low, int high) {
    double mantissa = 1 + (double)(draw_bits() >> 12) * 0x1p-52;
    return ldexp(mantissa, draw_whole(low, high));
}

static inline double any_size(void) { return draw_size(-1074, 1023); }
static inline double near(double x) { return x + x * either_sign(draw_size(-55, -4)); }

static inline Case angle_case(int kind) {
    switch (kind % 6) {
    case 0: return (Case){draw(-7, 7)};
    case 1: return (Case){either_sign(any_size())};
    case 2: return (Case){either_sign(draw_size(-30, 60))};
    case 3: return (Case){either_sign(floor(draw_size(0, 50)) * (PI / 2))};
    case 4: return (Case){either_sign(near(floor(draw_size(0, 30)) * (PI / 2)))};
    default: return (Case){either_sign(near((floor(draw_size(-1, 44)) + 0.5) * (PI / 2)))};
    }
}

static inline Case sine_case(int kind) {
    switch (kind % 3) {
    case 0: return (Case){draw(-1, 1)};
    case 1: return (Case){either_sign(draw_size(kind % 2 ? -1074 : -40, -1))};
    default: return (Case){either_sign(1 - draw_size(-54, -2))};
    }
}

static inline Case point_case(int kind) {
    double x = either_sign(kind % 2 ? any_size() : draw(0, 2));
    switch (kind / 2 % 5) {
    case 0: return (Case){either_sign(any_size()), x};
    case 1: return (Case){either_sign(draw_size(-70, 70)), 1};
    case 2: return (Case){x * either_sign(draw_size(-70, 70)), x};
    case 3: return (Case){x * near(draw_whole(-16, 16) / 16.0), x};
    default: return (Case){x * draw(-2, 2), x};
    }
}

static inline Case exp_case(int kind) {
    switch (kind % 5) {
    case 0: return (Case){draw(-3, 3)};
    case 1: return (Case){draw(-760, 720)};
    case 2: return (Case){either_sign(kind % 2 ? any_size() : draw_size(-60, 0))};
    case 3: return (Case){near(709.782712893384)};                                    // overflow
    default: return (Case){near(kind % 2 ? -708.3964185322641 : -745.1332191019411)}; // subnormals, and 0
    }
}

static inline Case tanh_case(int kind) {
    switch (kind % 4) {
    case 0: return (Case){draw(-22, 22)};
    case 1: return (Case){draw(-0.6, 0.6)};
    case 2: return (Case){either_sign(near(0.125))}; // where the series ends
    default: return (Case){either_sign(kind % 8 == 3 ? any_size() : draw_size(-30, 4))};
    }
}

static inline double logarithm_argument(int kind) {
    switch (kind % 5) {
    case 0: return any_size();
    case 1: return draw_size(-1074, -1020);
    case 2: return near(1);
    case 3: return near(draw_whole(44, 92) / 64.0);
    default: return draw(0, 3);
    }
}

static inline Case log_case(int kind) {
    double x = logarithm_argument(kind);
    return (Case){x, kind % 3 == 0 ? 2 : kind % 3 == 1 ? 10 : logarithm_argument(kind / 15)};
}

// The error of the logarithm matters most where the result is nearly too large or too small.
static inline Case pow_case(int kind) {
    double x = logarithm_argument(kind);
    switch (kind % 7) {
    case 0: return (Case){x, draw(-4, 4)};
    case 1: return (Case){either_sign(x), draw_whole(-8, 8) / 2.0};
    case 2: return (Case){x, either_sign(any_size())};
    case 3: return (Case){x, draw(-760, 720) / portable_log(x)};
    case 4: return (Case){-x, floor(draw(-760, 720) / portable_log(x))};
    case 5: return (Case){x, near(709.782712893384) / portable_log(x)};
    default: return (Case){x, draw(-746, -690) / portable_log(x)};
    }
}

// Each is tried with both signs, and against every other.
static const double SPECIAL_SIZES[] = {
    0,           DBL_TRUE_MIN, DBL_MIN, 0x1p-27,    0.25,   0.5,          1 - 0x1p-53, 1,
    1 + 0x1p-52, 1.5,          2,       3,          4,      10,           700,         746,
    1023,        1024,         1074,    1075,       0x1p42, 0x1p51 + 0.5, 0x1p52 - 1,  0x1p52,
    0x1p52 + 1,  0x1p53 - 1,   0x1p53,  0x1p53 + 2, 0x1p63, 0x1p70,       1e300,       DBL_MAX,
    INFINITY,    NAN};
enum { SPECIAL_COUNT = 2 * COUNT(SPECIAL_SIZES), SPECIAL_CASES = SPECIAL_COUNT * SPECIAL_COUNT };

static inline double special_value(int i) { return i % 2 ? -SPECIAL_SIZES[i / 2] : SPECIAL_SIZES[i / 2]; }

// The special cases come first. Ask for the cases in order, from 0.
static inline Case case_at(Case (*make)(int kind), int index) {
    if (index == 0) case_state = 1;
    if (index >= SPECIAL_CASES) return make(index);
    return (Case){special_value(index % SPECIAL_COUNT), special_value(index / SPECIAL_COUNT)};
}

static inline uint64_t bits_but_for_nan(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return isnan(x) ? UINT64_MAX : bits;
}
