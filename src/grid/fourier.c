// Radix 2 for powers of two. Any other length becomes a convolution with a chirp, by Bluestein's method.
#include "grid/fourier.h"

#include <stdint.h>

#include "base/memory.h"
#include "base/portable_math.h"

static Complex times(Complex a, Complex b) {
    return (Complex){a.real * b.real - a.imaginary * b.imaginary,
                     a.real * b.imaginary + a.imaginary * b.real};
}

static Complex conjugate(Complex a) { return (Complex){a.real, -a.imaginary}; }

static Complex clockwise(double turns) {
    return (Complex){portable_cos(2 * PI * turns), -portable_sin(2 * PI * turns)};
}

static void reverse_bits(Complex *values, int count) {
    for (int i = 1, j = 0; i < count; i++) {
        int bit = count / 2;
        for (; j & bit; bit /= 2) j ^= bit;
        j ^= bit;
        if (i >= j) continue;
        Complex held = values[i];
        values[i] = values[j];
        values[j] = held;
    }
}

static void transform_padded(const Fourier *fourier, Complex *values) {
    int count = fourier->padded;
    reverse_bits(values, count);
    for (int half = 1, step = count / 2; half < count; half *= 2, step /= 2)
        for (Complex *group = values; group < values + count; group += 2 * half)
            for (int k = 0; k < half; k++) {
                Complex even = group[k], odd = times(group[k + half], fourier->turns[k * step]);
                group[k] = (Complex){even.real + odd.real, even.imaginary + odd.imaginary};
                group[k + half] = (Complex){even.real - odd.real, even.imaginary - odd.imaginary};
            }
}

Fourier *fourier_new(int length, Error *error) {
    bool direct = (length & (length - 1)) == 0;
    int padded = 1;
    while (padded < (direct ? length : 2 * length - 1)) padded *= 2;
    Fourier *fourier = memory_zeroed(1, sizeof *fourier + 2 * sizeof(Complex) * padded, error);
    if (!fourier) return NULL;
    *fourier = (Fourier){length, padded, fourier->memory};
    for (int k = 0; k < padded / 2; k++) fourier->turns[k] = clockwise((double)k / padded);
    if (direct) return fourier;
    fourier->chirp = fourier->turns + padded / 2;
    fourier->taps = fourier->turns + padded;
    for (int k = 0; k < length; k++) {
        fourier->chirp[k] = clockwise((double)((int64_t)k * k % (2 * length)) / (2 * length));
        Complex tap = times(conjugate(fourier->chirp[k]), (Complex){1.0 / padded, 0});
        fourier->taps[k] = fourier->taps[(padded - k) % padded] = tap;
    }
    transform_padded(fourier, fourier->taps);
    return fourier;
}

void fourier_transform(const Fourier *fourier, Complex *values) {
    for (int k = 0; fourier->chirp && k < fourier->padded; k++)
        values[k] = k < fourier->length ? times(values[k], fourier->chirp[k]) : (Complex){0, 0};
    transform_padded(fourier, values);
    if (!fourier->chirp) return;
    // Conjugating before and after turns the transform into its inverse.
    for (int k = 0; k < fourier->padded; k++) values[k] = conjugate(times(values[k], fourier->taps[k]));
    transform_padded(fourier, values);
    for (int k = 0; k < fourier->length; k++) values[k] = times(conjugate(values[k]), fourier->chirp[k]);
}
