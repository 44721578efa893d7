// A volume's samples as the bytes of a texture: channels side by side, and numbers with the low byte first.
#pragma once

#include "files/read.h"
#include "formats/raw/layout.h"
#include "volume/volume.h"

typedef struct {
    int bits;        // 8, 16 or 32
    bool is_float;   // of 16 or 32 bits; otherwise levels, for which a void is 0
    int channels;    // may be more than the volume has: then alpha is 1, and the others are 0
    bool to_linear;  // decodes a colour's sRGB
    double range[2]; // the values of the lowest level and the highest
} TexelFormat;

static inline size_t texel_size(const TexelFormat *format) {
    return format->bits / 8 * (size_t)format->channels;
}

// Encodes `count` samples, from the one at index `first` on.
void texels_encode(const Volume *volume, size_t first, size_t count, const TexelFormat *format, uint8_t *out);
// How many values, in all the channels, lie outside the range.
size_t texels_count_outside(const Volume *volume, const double range[2]);

// How the texels of a file that is read are stored.
typedef struct {
    RawType type;
    RawOrder order;
    int channels;    // may be more than the volume has
    bool is_half;    // a RAW_U16 holds the bits of a float
    bool is_linear;  // the colours are linear light, and become sRGB
    double range[2]; // the values of the lowest unsigned level and the highest
} StoredTexel;

// Decodes `count` texels, which the bytes must hold, into the samples from index `first` on.
void texels_decode(Bytes bytes, const StoredTexel *texel, Volume *volume, size_t first, size_t count);
