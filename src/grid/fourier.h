// The discrete Fourier transform, of any length, with the same bits on every processor.
#pragma once

#include "base/error.h"

typedef struct {
    double real, imaginary;
} Complex;

typedef struct {
    int length;
    int padded;                    // the power of two that the work is done at
    Complex *turns, *chirp, *taps; // the last two are NULL if that is the length itself
    Complex memory[];
} Fourier;

// Free it with memory_free.
Fourier *fourier_new(int length, Error *error);
// In place, and not normalised. `values` has room for the padded length.
void fourier_transform(const Fourier *fourier, Complex *values);
