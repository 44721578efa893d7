// Draws a Scene with Mesa's llvmpipe, through OSMesa, as a competent OpenGL program would: the same
// triangles, samples and size of shadow map, with buffers, mipmaps and shadows kept until they change. Its
// shading is simpler than ours: nine shadow taps, no occlusion volume, no depth colour in water, and no
// lines.
#pragma once

#include "render/scene.h"

// Everything must be called on one thread. The first call starts as many threads as our own loops use.
bool llvmpipe_draw(const Scene *scene, Image *image, Error *error);
// After drawing in perspective with one sample: each pixel's depth along the line of sight, or infinity.
void llvmpipe_depths(int width, int height, float *depths);
