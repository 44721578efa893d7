// Hands a block to the kernels.
#include "noise/block.h"

static Target target_slice(Target target, int k) {
    if (target.floats) target.floats += k * target.slice_stride;
    if (target.doubles) target.doubles += k * target.slice_stride;
    return target;
}

static NoiseBlock block_slice(const NoiseBlock *block, int k) {
    NoiseBlock slice = *block;
    slice.depth = 1;
    slice.target = target_slice(block->target, k);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        slice.axes[axis].values += (ptrdiff_t)k * block->axes[axis].slice_stride;
        slice.slopes[axis] = target_slice(block->slopes[axis], k);
    }
    return slice;
}

static void fill_slopes(const Noise *noise, double stretch, const NoiseBlock *block, int along) {
    Target target = block->slopes[along];
    int width = target.doubles ? round_up(block->width, BLOCK_GRAIN) : block->width;
    for (int j = 0; j < block->height; j++)
        for (int i = 0; i < width; i++) {
            double point[AXIS_COUNT];
            for (int axis = 0; axis < AXIS_COUNT; axis++)
                point[axis] =
                    block->axes[axis].values[i * block->axes[axis].step + j * block->axes[axis].stride];
            double slope = noise_slope_at(noise, stretch, point, along);
            if (target.doubles)
                target.doubles[j * target.stride + i] = slope;
            else
                target.floats[j * target.stride + i] = (float)slope;
        }
}

void noise_fill_block(const Noise *noise, double stretch, const NoiseBlock *block) {
    NoiseFill *fill = block->on_rows ? CPU_PICK(noise_fill_rows) : CPU_PICK(noise_fill_points);
    for (int k = 0; k < block->depth; k++) {
        NoiseBlock slice = block_slice(block, k);
        if (target_is_wanted(slice.target)) fill(noise, stretch, &slice);
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            if (target_is_wanted(slice.slopes[axis])) fill_slopes(noise, stretch, &slice, axis);
    }
}
