// Draws a volume of densities as a cloud. Light is carried through it once, and then any number of pictures
// are made by marching rays.
#pragma once

#include "base/cpu.h"
#include "render/camera.h"
#include "volume/volume.h"

// Each sample is one word, so that a step of a ray reads eight.
enum {
    CLOUD_DENSITY_TOP = (1 << 12) - 1, // in the lowest bits: a share of `densest`
    CLOUD_SUN_SHIFT = 12,              // the share of the sun's light that reaches it
    CLOUD_SUN_TOP = (1 << 10) - 1,
    CLOUD_SKY_SHIFT = 22, // and of the sky's
    CLOUD_SKY_TOP = (1 << 9) - 1,
};
// The top bit says that the cell from this sample to the next along each axis holds any cloud.
#define CLOUD_OCCUPIED 0x80000000U

// One block.
typedef struct {
    int size[3];
    double from[3], spacing[3];
    float densest; // optical depth for each unit of length
    Light light;
    uint32_t samples[];
} Cloud;

// `density` is the optical depth of a unit of length where the first channel is 1. What is not above 0 is
// clear.
Cloud *cloud_new(const Volume *volume, double density, const Light *light, Error *error);
// Fills the image. It is transparent where the cloud is.
bool cloud_draw(const Cloud *cloud, const Camera *camera, Image *image, Error *error);

typedef void CloudRow(const Cloud *cloud, const Lens *lens, int row, int width, Color *pixels);
CPU_DECLARE(CloudRow, cloud_march_row);
