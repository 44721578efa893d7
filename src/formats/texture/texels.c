#include "formats/texture/texels.h"

#include "formats/raw/sample.h"
#include "image/color.h"

// IEEE 754's binary16, rounded to the nearest and to even.
static uint32_t half_of(float value) {
    uint32_t sign = signbit(value) ? 0x8000 : 0;
    if (isnan(value)) return 0x7E00;
    if (fabsf(value) >= 65520) return sign | 0x7C00;
    int exponent;
    frexpf(fmaxf(fabsf(value), 0x1p-14F), &exponent);
    // The leading bit of a normal number carries into the exponent, and a subnormal one has none.
    return sign | (((uint32_t)(exponent + 13) << 10) + (uint32_t)rintf(ldexpf(fabsf(value), 11 - exponent)));
}

static uint32_t encode(float value, const TexelFormat *format, const double range[2]) {
    if (format->is_float && format->bits == 16) return half_of(value);
    if (format->is_float) {
        uint32_t bits = 0x7FC00000; // one NaN on every processor
        if (!isnan(value)) memcpy(&bits, &value, sizeof bits);
        return bits;
    }
    double top = (1 << format->bits) - 1, exact = (value - range[0]) * (top / (range[1] - range[0]));
    return (uint32_t)((exact > 0 ? exact < top ? exact : top : 0) + 0.5);
}

void texels_encode(const Volume *volume, size_t first, size_t count, const TexelFormat *format,
                   uint8_t *out) {
    size_t bytes = format->bits / 8, stride = texel_size(format);
    for (int channel = 0; channel < format->channels; channel++) {
        const float *values = channel < volume->channels ? volume_slice(volume, channel, 0) + first : NULL;
        uint32_t word = encode(channel == 3 ? 1 : 0, format, (double[]){0, 1});
        bool decodes = format->to_linear && channel < 3;
        for (size_t i = 0; i < count; i++) {
            if (values)
                word = encode(decodes ? linear_from_srgb(values[i]) : values[i], format, format->range);
            for (size_t k = 0; k < bytes; k++) out[i * stride + channel * bytes + k] = word >> 8 * k & 255;
        }
    }
}

size_t texels_count_outside(const Volume *volume, const double range[2]) {
    double low = grid_level(range[0]), high = grid_level(range[1]);
    size_t outside = 0;
    for (size_t at = 0; at < volume_count(volume) * volume->channels; at++)
        outside += volume->values[at] < low || volume->values[at] > high;
    return outside;
}

static float from_half(uint32_t bits) {
    int exponent = bits >> 10 & 31;
    float fraction = (float)(bits & 1023);
    float size = exponent == 0 ? ldexpf(fraction, -24) : ldexpf(1024 + fraction, exponent - 25);
    return exponent == 31 ? NAN : bits & 0x8000 ? -size : size;
}

void texels_decode(Bytes bytes, const StoredTexel *texel, Volume *volume, size_t first, size_t count) {
    const double top = texel->type == RAW_U8    ? 255
                       : texel->type == RAW_U16 ? 65535
                                                : 0,
                 *range = texel->range;
    for (int channel = 0; channel < volume->channels; channel++) {
        float *values = volume_slice(volume, channel, 0) + first;
        for (size_t at = 0; at < count; at++) {
            float value = raw_sample(bytes, texel->type, texel->order, at * texel->channels + channel);
            if (top > 0)
                value = texel->is_half ? from_half((uint32_t)value)
                                       : (float)(range[0] + value / top * (range[1] - range[0]));
            values[at] =
                texel->is_linear && channel < 3 && !isnan(value) ? (float)srgb_from_linear(value) : value;
        }
    }
}
