// Builds a solid out of blocks. Private to src/mesh/solid.
#pragma once

#include "mesh/solid/job.h"

// Fills in job->mesh.
bool blocks_build(SolidJob *job, Error *error);
