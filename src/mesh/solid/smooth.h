// Builds a smooth solid. Private to src/mesh/solid.
#pragma once

#include "mesh/solid/job.h"

// Fills in job->mesh.
bool smooth_build(SolidJob *job, Error *error);
