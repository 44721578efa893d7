// The colours that CSS has names for.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Gives the colour as 0xrrggbbaa. The name may be in any case.
bool color_names_find(const char *name, uint32_t *bits);

// The name that a misspelt one is near, or NULL.
const char *color_names_nearest(const char *typed);
