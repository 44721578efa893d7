// Colours as users write them, and the linear light that they stand for.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec3.h"

typedef struct {
    uint8_t r, g, b, a; // sRGB; alpha is not multiplied in
} Color;

// Reads "#rrggbb" or "#rrggbbaa".
bool color_parse(const char *text, Color *color);

Vec3 color_to_linear(Color color);
