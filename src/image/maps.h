// Textures that are computed from grids: normal maps, packed weights and blended colours.
#pragma once

#include "grid/border.h"
#include "image/image.h"

enum { WEIGHTS_MOST_MASKS = 32 };

typedef enum { EDGES_END, EDGES_WRAP, EDGES_WRAP_IF_TILING } MapEdges;

// In OpenGL's convention, where green points up the picture. `height` multiplies the values. `edges`
// applies where the border is not known.
Image *normal_map(const Border *border, double height, MapEdges edges, Error *error);
// Turns either convention into the other.
void normal_map_invert_green(Image *image);

// Red, green, blue or alpha, counted from 0, as values from 0 to 1 on the ground of a grid of the same size.
Grid *image_channel(const Image *image, int channel, const Grid *ground, Error *error);
Image *image_of_channels(const Grid *const channels[4], int bits, Error *error);

// The masks have one size. Packs four, from `first` on, so that each pixel's levels over all of them sum to
// 255.
Image *weights_packed(const Grid *const *masks, int count, int first, Error *error);
// Mixes in linear light, as a terrain's colour rules do.
Image *weights_blended(const Grid *const *masks, const Color *colors, int count, Error *error);
