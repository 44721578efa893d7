// Bakes ambient occlusion into a solid, so that caves grow darker with depth. Private to src/mesh/solid.
#pragma once

#include "mesh/solid/job.h"

// Fills in the occlusion of job->mesh, from its positions and normals.
bool daylight_bake(SolidJob *job, Error *error);
