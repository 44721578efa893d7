// The diffuse colours of a Wavefront MTL file.
#pragma once

#include "base/vec3.h"
#include "formats/words.h"

// Sets `color`, in linear light, if the material is there and has one.
bool mtl_color(Bytes bytes, Word name, Vec3 *color);
