// The surface's size is estimated from the edges that leave some scattered samples. The estimate is on the
// low side by four standard errors, so what would have fitted is not refused.
#include "mesh/solid/forecast.h"

#include <limits.h>

#include "base/memory.h"
#include "noise/random.h"

enum { PROBES = 8192, WORTH_PROBING = 1 << 22 };

// The least that is held at the peak for each edge that crosses the surface.
static const double BYTES_PER_CROSSING[] = {[SOLID_SMOOTH] = 88, [SOLID_BLOCKS] = 24};

// A probe is a sample, and then the next along each axis.
static void place_probes(const SolidJob *job, Random *random, PointBatch *batch) {
    batch->count = POINT_BATCH;
    for (int first = 0; first < POINT_BATCH; first += 4)
        for (int axis = 0; axis < 3; axis++) {
            const Ruler *ruler = &job->rulers[axis];
            int sample = (int)random_below(random, ruler->count);
            for (int k = 0; k < 4; k++)
                batch->axes[axis][first + k] =
                    ruler->samples[sample + (k == axis + 1 && sample + 1 < ruler->count)];
        }
}

bool forecast_check(SolidJob *job, Error *error) {
    const int *size = job->settings.size;
    double samples = (double)size[0] * size[1] * size[2];
    if (samples < WORTH_PROBING) return true;
    SolidWorker *own = &job->workers[0];
    if (!buffer_reserve(&own->scratch, 1, sizeof(PointBatch), error)) return false;
    PointBatch *batch = own->scratch.data;
    Random random = {1};
    double sum = 0, squares = 0;
    for (int done = 0; done < PROBES; done += POINT_BATCH / 4) {
        place_probes(job, &random, batch);
        if (!job_evaluate(job, job->values, 0, batch)) return *error = own->error, false;
        for (const float *values = batch->results[0]; values < batch->results[0] + POINT_BATCH; values += 4) {
            int crossed = 0;
            for (int k = 1; k < 4; k++) crossed += (values[k] < 0) != (values[0] < 0);
            sum += crossed, squares += crossed * crossed;
        }
    }
    double least = (sum - 4 * sqrt(squares)) / PROBES * samples, expected = sum / PROBES * samples;
    double bytes = BYTES_PER_CROSSING[job->settings.style], limit = (double)memory_limit();
    if (2 * least > INT_MAX && job->settings.style == SOLID_SMOOTH)
        return error_set(
            error,
            "a size of %d x %d x %d would give about %.0f million triangles, and a mesh holds at most %d",
            size[0], size[1], size[2], 2e-6 * expected, INT_MAX);
    if (limit == 0 || least * bytes < limit) return true;
    return error_set(
        error,
        "a size of %d x %d x %d would give about %.0f million triangles%s, which need more than the %.0f MiB "
        "that --memory allows",
        size[0], size[1], size[2], 2e-6 * expected,
        job->settings.style == SOLID_BLOCKS ? " before merging" : "", limit / (1 << 20));
}
