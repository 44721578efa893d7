// Refuses a solid that is plainly too large, before the work begins. Private to src/mesh/solid.
#pragma once

#include "mesh/solid/job.h"

// Needs the rulers, the workers and job->values.
bool forecast_check(SolidJob *job, Error *error);
