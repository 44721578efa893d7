// Finds the surface that a ray meets first.
#pragma once

#include "render/camera.h"

typedef struct {
    Vector origin, direction; // the direction has length 1
} Ray;

typedef struct {
    int object, copy, triangle; // `object` is -1 if nothing was met
    Vector position, mesh_position, normal;
    double distance;
} Hit;

Ray lens_ray(const Lens *lens, double x, double y);

// Like the renderer, it passes through the backs of one-sided triangles. Fails only if it is cancelled.
bool scene_pick(const Scene *scene, Ray ray, bool see_through, Hit *hit, Error *error);
