#include "render/cloud/cloud.h"

#include <string.h>

#include "base/cancel.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "grid/stats.h"

// Light that has been scattered many times gets much deeper than the direct beam, and keeps a cloud white.
static float share_of_sun(float depth) {
    float beam = 1 / (1 + depth * (1 + depth * (0.5F + depth / 6))), scattered = 1 / (1 + 0.11F * depth);
    return 0.45F * beam + 0.55F * scattered * scattered;
}

static float share_of_sky(float depth) { return 1 / (1 + 0.2F * depth); }

// Light crosses the volume one plane at a time, along the axis that is nearest to its direction.
typedef struct {
    int axes[3];    // along the planes, and then through them
    int way;        // 1 or -1, through them
    double lean[2]; // from a sample to where its light crossed the plane before, in samples
    float length;   // of that step
    bool is_sky;
} Passage;

static Passage passage_from(const Cloud *cloud, Vector towards, bool is_sky) {
    double parts[] = {towards.x / cloud->spacing[0], towards.y / cloud->spacing[1],
                      towards.z / cloud->spacing[2]};
    int through = fabs(parts[1]) > fabs(parts[0]);
    if (fabs(parts[2]) > fabs(parts[through])) through = 2;
    Passage passage = {
        {through == 0, through == 2 ? 1 : 2, through}, parts[through] > 0 ? -1 : 1, .is_sky = is_sky};
    for (int k = 0; k < 2; k++) passage.lean[k] = parts[passage.axes[k]] / fabs(parts[through]);
    passage.length = (float)(1 / fabs(parts[through]));
    return passage;
}

static float blended(const float *at, int pitch, float u, float v) {
    float upper = at[0] + (at[1] - at[0]) * u, lower = at[pitch] + (at[pitch + 1] - at[pitch]) * u;
    return upper + (lower - upper) * v;
}

// The sky's light comes from all round, so its shadows spread.
static float blurred(const float *at, int pitch) {
    return (at[0] + at[-1] + at[1] + at[-pitch] + at[pitch]) * 0.2F;
}

// `before` and `after` hold the optical depths behind two planes, inside a border of two zeros.
static void cross_plane(Cloud *cloud, const Passage *passage, int plane, const float *before, float *after) {
    size_t strides[] = {1, cloud->size[0], (size_t)cloud->size[0] * cloud->size[1]};
    int width = cloud->size[passage->axes[0]], height = cloud->size[passage->axes[1]], pitch = width + 4;
    const double *lean = passage->lean;
    float u = (float)(lean[0] - floor(lean[0])), v = (float)(lean[1] - floor(lean[1]));
    float per_level = cloud->densest * passage->length / CLOUD_DENSITY_TOP;
    before += (int)floor(lean[1]) * pitch + (int)floor(lean[0]);
    for (int j = 0; j < height; j++) {
        uint32_t *sample = cloud->samples + plane * strides[passage->axes[2]] + j * strides[passage->axes[1]];
        for (int at = (j + 2) * pitch + 2, end = at + width; at < end;
             at++, sample += strides[passage->axes[0]]) {
            float own = (float)(*sample & CLOUD_DENSITY_TOP) * per_level;
            float depth = passage->is_sky ? blurred(before + at, pitch) : blended(before + at, pitch, u, v);
            after[at] =
                depth + own > 1e-9F ? depth + own : 0; // or blurring would make slow subnormal numbers
            depth += own / 4;
            *sample |= passage->is_sky ? (uint32_t)(share_of_sky(depth) * CLOUD_SKY_TOP) << CLOUD_SKY_SHIFT
                                       : (uint32_t)(share_of_sun(depth) * CLOUD_SUN_TOP) << CLOUD_SUN_SHIFT;
        }
    }
}

static bool carry_light(Cloud *cloud, Passage passage, Error *error) {
    size_t area = (size_t)(cloud->size[passage.axes[0]] + 4) * (cloud->size[passage.axes[1]] + 4);
    float *planes = memory_zeroed(2 * area, sizeof *planes, error);
    if (!planes) return false;
    int count = cloud->size[passage.axes[2]];
    for (int k = 0; k < count && progress_step("Lighting", k, count); k++)
        cross_plane(cloud, &passage, passage.way > 0 ? k : count - 1 - k, planes + k % 2 * area,
                    planes + (k + 1) % 2 * area);
    memory_free(planes);
    return progress_end(error);
}

// Spreading the mark back by one sample along each axis in turn reaches all eight corners of a cell.
static void set_densities(Cloud *cloud, const Volume *volume, double most) {
    size_t count = volume_count(volume), strides[] = {1, volume->size[0], volume_area(volume)};
    for (size_t at = 0; at < count; at++) {
        float value = volume->values[at];
        uint32_t level =
            value > 0 && isfinite(value) ? (uint32_t)(value / most * CLOUD_DENSITY_TOP + 0.5) : 0;
        cloud->samples[at] = level ? level | CLOUD_OCCUPIED : 0;
    }
    for (int axis = 0; axis < 3; axis++)
        for (size_t at = 0; at + strides[axis] < count; at++)
            cloud->samples[at] |= cloud->samples[at + strides[axis]] & CLOUD_OCCUPIED;
}

Cloud *cloud_new(const Volume *volume, double density, const Light *light, Error *error) {
    Grid first_channel = volume_as_rows(volume);
    first_channel.height = volume->size[2];
    double most = fmax(grid_stats(&first_channel).max, 0);
    Cloud made = {.densest = (float)fmin(most * density, 1e12), .light = *light};
    made.light.direction = vec3_unit(light->direction);
    for (int axis = 0; axis < 3; axis++) {
        made.size[axis] = volume->size[axis], made.from[axis] = volume->from[axis];
        made.spacing[axis] = volume_spacing(volume, axis);
        if (fabs(made.spacing[axis]) >= 1e-15) continue;
        error_set(error, "a cloud needs a volume that is not flat, with at least 2 samples along each side");
        return NULL;
    }
    Cloud *cloud =
        memory_alloc(sizeof made / sizeof(uint32_t) + volume_count(volume), sizeof(uint32_t), error);
    if (!cloud) return NULL;
    *cloud = made;
    set_densities(cloud, volume, most);
    if (carry_light(cloud, passage_from(cloud, vector_from(made.light.direction), false), error) &&
        carry_light(cloud, passage_from(cloud, (Vector){0, 1, 0}, true), error))
        return cloud;
    memory_free(cloud);
    return NULL;
}

typedef struct {
    const Cloud *cloud;
    Image *image;
    Lens lens;
} Drawing;

static void draw_row(void *context, int row, int worker) {
    (void)worker;
    const Drawing *job = context;
    CPU_PICK(cloud_march_row)(job->cloud, &job->lens, row, job->image->width, image_row(job->image, row));
}

bool cloud_draw(const Cloud *cloud, const Camera *camera, Image *image, Error *error) {
    Drawing job = {cloud, image};
    return lens_init(&job.lens, camera, image->width, image->height, error) &&
           parallel_for("Drawing", image->height, draw_row, &job, error);
}
