// The stated limits that more than one module enforces.
#pragma once

enum { LIMIT_SIDE = 16385 }; // of a grid or an image

#define LIMIT_COORDINATE 1e15

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
