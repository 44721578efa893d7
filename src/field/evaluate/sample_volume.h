// Samples a program in a box, or over the faces of a cube map. The volume has a channel for each result.
#pragma once

#include "field/evaluate/sample.h"
#include "volume/volume.h"

typedef struct {
    int size[3];
    double from[3], to[3], w;
    bool endpoint;
    double radius; // of a cube map's sphere, in place of the box
} VolumeSampling;

// The sampling of the grid that equals one slice.
Sampling volume_sampling_slice(const VolumeSampling *sampling, int slice);

// A callback may jump out of these, so the caller owns the evaluator: one for a lattice, and one for points.
bool sample_volume(const Program *program, const Evaluator *evaluator, const VolumeSampling *sampling,
                   const Caller *caller, Volume *volume, Error *error);
// Reads the sphere round the origin, in the direction of the middle of each texel.
bool sample_cube(const Program *program, const Evaluator *evaluator, const VolumeSampling *sampling,
                 const Caller *caller, Volume *faces, Error *error);
