// What solid is wanted.
#pragma once

#include "field/program/program.h"

enum { SOLID_MAX_SIDE = 4097, SOLID_MAX_CUBE = 2049 }; // in samples; a box has no more than that cube

typedef enum { SOLID_SMOOTH, SOLID_BLOCKS } SolidStyle;

typedef struct {
    int size[3];           // samples: from wall to wall if smooth, and at the blocks' centres otherwise
    double from[3], to[3]; // opposite corners
    double w;
    SolidStyle style;
    bool closed; // by the box's walls
    bool skip;   // what the field's bounds prove to hold no surface
    bool occlusion;
    const Program *value;
    const Program *gradient; // NULL takes normals from differences
    const Program *color;    // red, green, blue and alpha in sRGB; may be NULL
    const Caller *caller;
} SolidSettings;
