#include "image/color.h"

#include <stdlib.h>
#include <string.h>

#include "base/portable_math.h"
#include "image/color_names.h"
#include "image/transform.h"

// One more than each digit's value. A batch parses a colour for every item, and strtoul took a tenth of its
// time.
static const uint8_t HEX_DIGITS[256] = {
    ['0'] = 1,  2,  3,  4,  5,  6,  7, 8, 9, 10, //
    ['a'] = 11, 12, 13, 14, 15, 16,              //
    ['A'] = 11, 12, 13, 14, 15, 16,
};

static bool parse_digits(const char *text, uint32_t *bits) {
    int digits = 0;
    while (digits < 8 && HEX_DIGITS[(uint8_t)text[digits]]) digits++;
    bool is_short = digits == 3 || digits == 4;
    if (text[digits] != '\0' || !(is_short || digits == 6 || digits == 8)) return false;
    for (int i = 0; i < digits; i++) {
        uint32_t digit = HEX_DIGITS[(uint8_t)text[i]] - 1;
        *bits = is_short ? *bits << 8 | digit * 0x11 : *bits << 4 | digit;
    }
    if (digits % 3 == 0) *bits = *bits << 8 | 0xff;
    return true;
}

bool color_parse(const char *text, Color *color) {
    uint32_t bits = 0;
    if (!(text[0] == '#' ? parse_digits(text + 1, &bits) : color_names_find(text, &bits))) return false;
    *color = (Color){bits >> 24 & 0xff, bits >> 16 & 0xff, bits >> 8 & 0xff, bits & 0xff};
    return true;
}

// The sRGB transfer function of IEC 61966-2-1.
float linear_from_srgb(double encoded) {
    encoded = clamp_between(encoded, 0, 1);
    return (float)(encoded <= 0.04045 ? encoded / 12.92 : portable_pow((encoded + 0.055) / 1.055, 2.4));
}

double srgb_from_linear(double linear) {
    linear = clamp_between(linear, 0, 1);
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * portable_pow(linear, 1 / 2.4) - 0.055;
}

Vec3 color_to_linear(Color color) {
    return (Vec3){linear_from_srgb(color.r / 255.0), linear_from_srgb(color.g / 255.0),
                  linear_from_srgb(color.b / 255.0)};
}

void color_format(Color color, char text[COLOR_TEXT_SIZE]) {
    const uint8_t levels[] = {color.r, color.g, color.b, color.a};
    *text++ = '#';
    for (int channel = 0; channel < (color.a == 255 ? 3 : 4); channel++) {
        *text++ = "0123456789abcdef"[levels[channel] >> 4];
        *text++ = "0123456789abcdef"[levels[channel] & 15];
    }
    *text = '\0';
}

static uint8_t level_between(uint8_t from, uint8_t to, double share) {
    double level = from + (to - from) * clamp_between(share, 0, 1) + 0.5;
    return (uint8_t)level;
}

uint8_t color_level(double share) { return level_between(0, 255, share); }

Color color_faded(Color color, double share) {
    color.a = level_between(0, color.a, share);
    return color;
}

Color color_mix(Color from, Color to, double share) {
    return (Color){level_between(from.r, to.r, share), level_between(from.g, to.g, share),
                   level_between(from.b, to.b, share), level_between(from.a, to.a, share)};
}

// The conversion of CSS Color 4. Each channel is at its lowest where `twelfths` is 4 to 8.
static uint8_t hsl_level(double twelfths, double reach, double lightness) {
    twelfths -= 12 * floor(twelfths / 12);
    return color_level(lightness - reach * clamp_between(fmin(twelfths - 3, 9 - twelfths), -1, 1));
}

Color color_from_hsl(double hue, double saturation, double lightness, double alpha) {
    lightness = clamp_between(lightness, 0, 1);
    double reach = clamp_between(saturation, 0, 1) * fmin(lightness, 1 - lightness), twelfths = hue / 30;
    return (Color){hsl_level(twelfths, reach, lightness), hsl_level(twelfths + 8, reach, lightness),
                   hsl_level(twelfths + 4, reach, lightness), color_level(alpha)};
}
