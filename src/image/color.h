// Colours as users write them, and the linear light that they stand for.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec3.h"

typedef struct {
    uint8_t r, g, b, a; // sRGB; alpha is not multiplied in
} Color;

// Reads "#rgb", "#rgba", "#rrggbb", "#rrggbbaa" or a name of CSS.
bool color_parse(const char *text, Color *color);

Vec3 color_to_linear(Color color);
// One channel, from 0 to 1; what lies outside is clamped.
float linear_from_srgb(double encoded);
double srgb_from_linear(double linear);

#define COLOR_WHITE ((Color){255, 255, 255, 255})

enum { COLOR_TEXT_SIZE = 10 };

// Writes "#rrggbb", or "#rrggbbaa" unless the colour is opaque.
void color_format(Color color, char text[COLOR_TEXT_SIZE]);

// Every share below, and each argument but the hue (in degrees), is clamped to 0 to 1.
uint8_t color_level(double share);
Color color_faded(Color color, double share); // multiplies the alpha
Color color_mix(Color from, Color to, double share);
Color color_from_hsl(double hue, double saturation, double lightness, double alpha);
