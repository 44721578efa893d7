// Bakes occlusion into a chunk, so that its neighbours get the same values on the walls that they share.
#pragma once

#include "mesh/solid/job.h"

bool rays_bake(SolidJob *job, Error *error);
