// Finds out whether a grid or a volume that was sampled from a field tiles.
#pragma once

#include "field/evaluate/sample_volume.h"

// Each sets `tiles` or `repeats_edge`. `values` has room for one run of the program.
void repetition_find(const Program *program, const Sampling *sampling, double *values, Grid *grid);
void repetition_find_in_volume(const Program *program, const VolumeSampling *sampling, double *values,
                               Volume *volume);
