// Elementary functions whose bits are the same on every processor, which is not true of the C library's.
#pragma once

#define PI 3.14159265358979323846

double portable_sin(double x);
double portable_cos(double x);
double portable_tan(double x);
double portable_asin(double x);
double portable_acos(double x);
double portable_atan2(double y, double x);
double portable_exp(double x);
double portable_log(double x);
double portable_pow(double x, double y);
