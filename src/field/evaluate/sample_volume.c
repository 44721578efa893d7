#include "field/evaluate/sample_volume.h"

#include "volume/cube.h"

enum {
    MOST_SIDE = 256,  // of one worker's part of a volume
    LEAST_SLICES = 16 // in such a part, over which the steps that do not read z are shared
};

static double position_along(const VolumeSampling *sampling, int axis, int index) {
    Sampling line = {
        {sampling->size[axis]}, {sampling->from[axis]}, {sampling->to[axis]}, .endpoint = sampling->endpoint};
    return sampling_position(&line, 0, index);
}

Sampling volume_sampling_slice(const VolumeSampling *sampling, int slice) {
    return (Sampling){.size = {sampling->size[0], sampling->size[1]},
                      .from = {sampling->from[0], sampling->from[1]},
                      .to = {sampling->to[0], sampling->to[1]},
                      .z = position_along(sampling, AXIS_Z, slice),
                      .w = sampling->w,
                      .endpoint = sampling->endpoint,
                      .units = GRID_UNITS_GIVEN,
                      .window = {0, 0, sampling->size[0], sampling->size[1]}};
}

static int smaller(int a, int b) { return a < b ? a : b; }

typedef struct {
    const Evaluator *evaluator;
    const Caller *caller;
    Volume *volume;
    const VolumeSampling *sampling;
    int part[3], parts[3]; // the size of each part, and how many lie along each axis
} BoxJob;

static void fill_part(void *context, int item, int worker) {
    const BoxJob *job = context;
    const Volume *volume = job->volume;
    double positions[3][MOST_SIDE];
    Slab slab = {.w = job->sampling->w};
    int first[3];
    for (int axis = 0; axis < 3; item /= job->parts[axis++]) {
        first[axis] = item % job->parts[axis] * job->part[axis];
        slab.size[axis] = smaller(job->part[axis], volume->size[axis] - first[axis]);
        for (int i = 0; i < slab.size[axis]; i++)
            positions[axis][i] = position_along(job->sampling, axis, first[axis] + i);
        slab.positions[axis] = positions[axis];
    }
    SlabResults results[VOLUME_MAX_CHANNELS];
    for (int channel = 0; channel < volume->channels; channel++)
        results[channel] = (SlabResults){volume_slice(volume, channel, first[2]) +
                                             (size_t)first[1] * volume->size[0] + first[0],
                                         volume->size[0], volume_area(volume)};
    evaluate_slab(job->evaluator, worker, &slab, results, job->caller);
}

bool sample_volume(const Program *program, const Evaluator *evaluator, const VolumeSampling *sampling,
                   const Caller *caller, Volume *volume, Error *error) {
    BoxJob job = {evaluator, caller, volume, sampling};
    int count = 1;
    for (int axis = 0; axis < 3; axis++) {
        volume->from[axis] = sampling->from[axis];
        volume->to[axis] = position_along(sampling, axis, volume->size[axis] - 1);
        int block = evaluator_block_size(evaluator, axis);
        job.part[axis] =
            smaller(axis == AXIS_Z ? (LEAST_SLICES + block - 1) / block * block : block, MOST_SIDE);
        count *= job.parts[axis] = (volume->size[axis] + job.part[axis] - 1) / job.part[axis];
    }
    return sample_for_each(program, "Sampling", count, fill_part, &job, error);
}

enum { TEXELS_PER_ITEM = 512 };

typedef struct {
    const Evaluator *evaluator;
    const Caller *caller;
    Volume *faces;
    double radius, w;
} CubeJob;

static void fill_texels(void *context, int item, int worker) {
    const CubeJob *job = context;
    int side = job->faces->size[0], first = item * TEXELS_PER_ITEM;
    int count = smaller(TEXELS_PER_ITEM, (int)volume_count(job->faces) - first);
    double points[3][TEXELS_PER_ITEM];
    for (int i = 0; i < count; i++) {
        int column = (first + i) % side, row = (first + i) / side;
        const CubeFace *face = &CUBE_FACE_AXES[row / side];
        double right = (2.0 * column + 1 - side) / side, down = (2.0 * (row % side) + 1 - side) / side;
        double scale = job->radius / sqrt(1 + (right * right + down * down));
        points[face->outwards.axis][i] = face->outwards.sign * scale;
        points[face->rightwards.axis][i] = face->rightwards.sign * right * scale;
        points[face->downwards.axis][i] = face->downwards.sign * down * scale;
    }
    PointCoordinates axes[AXIS_COUNT] = {{points[0]}, {points[1]}, {points[2]}, {.number = job->w}};
    PointResults results[VOLUME_MAX_CHANNELS];
    for (int channel = 0; channel < job->faces->channels; channel++)
        results[channel] = (PointResults){.floats = volume_slice(job->faces, channel, 0) + first};
    evaluate_points(job->evaluator, worker, axes, count, results, job->caller);
}

bool sample_cube(const Program *program, const Evaluator *evaluator, const VolumeSampling *sampling,
                 const Caller *caller, Volume *faces, Error *error) {
    cube_set_box(faces);
    CubeJob job = {evaluator, caller, faces, sampling->radius, sampling->w};
    int count = (int)((volume_count(faces) - 1) / TEXELS_PER_ITEM) + 1;
    return sample_for_each(program, "Sampling", count, fill_texels, &job, error);
}
