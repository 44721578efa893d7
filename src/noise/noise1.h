// The web's one-dimensional value noise, with the results that JavaScript gives. Both are in [0, 1).
#pragma once

double noise_hash1(double n);
double noise_noise1(double x, double seed);
