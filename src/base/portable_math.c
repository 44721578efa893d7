#include "base/portable_math.h"

#include <sleef.h>

// SLEEF's "cinz" functions use no fused multiply-add, and agree bit for bit with their vector forms.
double portable_sin(double x) { return Sleef_cinz_sind1_u10purec(x); }
double portable_cos(double x) { return Sleef_cinz_cosd1_u10purec(x); }
double portable_tan(double x) { return Sleef_cinz_tand1_u10purec(x); }
double portable_asin(double x) { return Sleef_cinz_asind1_u10purec(x); }
double portable_acos(double x) { return Sleef_cinz_acosd1_u10purec(x); }
double portable_atan2(double y, double x) { return Sleef_cinz_atan2d1_u10purec(y, x); }
double portable_exp(double x) { return Sleef_cinz_expd1_u10purec(x); }
double portable_log(double x) { return Sleef_cinz_logd1_u10purec(x); }
double portable_pow(double x, double y) { return Sleef_cinz_powd1_u10purec(x, y); }
