// Elementary functions whose bits are the same on every system and processor, which is not true of the C
// library's. Each is less than one unit in the last place from the truth, so a result that a double can hold
// is exact, and treats zeros, infinities and NaN as C99's Annex F says. The sign of a NaN means nothing.
//
// The code is in math/. It needs only doubles that round to the nearest, with no fused multiply-add.
#pragma once

#define PI 3.14159265358979323846

double portable_sin(double x);
double portable_cos(double x);
double portable_tan(double x);
double portable_asin(double x);
double portable_acos(double x);
double portable_atan2(double y, double x);
double portable_tanh(double x);
double portable_exp(double x);
double portable_log(double x);
double portable_log_base(double x, double base);
double portable_pow(double x, double y);
