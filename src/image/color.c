#include "image/color.h"

#include <stdlib.h>
#include <string.h>

#include "base/portable_math.h"

bool color_parse(const char *text, Color *color) {
    if (text[0] != '#') return false;
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if ((digits != 6 && digits != 8) || text[1 + digits] != '\0') return false;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    if (digits == 6) bits = bits << 8 | 0xff;
    *color = (Color){bits >> 24 & 0xff, bits >> 16 & 0xff, bits >> 8 & 0xff, bits & 0xff};
    return true;
}

// The sRGB transfer function of IEC 61966-2-1.
static float decode(uint8_t level) {
    double encoded = level / 255.0;
    return (float)(encoded <= 0.04045 ? encoded / 12.92 : portable_pow((encoded + 0.055) / 1.055, 2.4));
}

Vec3 color_to_linear(Color color) { return (Vec3){decode(color.r), decode(color.g), decode(color.b)}; }
