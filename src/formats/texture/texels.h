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

// Fills a volume from a RAW file's bytes, which must be as many as it needs. Unsigned levels span the range.
void texels_decode(Bytes bytes, RawType type, RawOrder order, const double range[2], Volume *volume);
