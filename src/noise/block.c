// Hands a block to the kernels.
#include "noise/block.h"

static NoiseBlock block_slice(const NoiseBlock *block, int k) {
    NoiseBlock slice = *block;
    slice.depth = 1;
    slice.target = target_from(block->target, 0, k);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        slice.axes[axis].values += (ptrdiff_t)k * block->axes[axis].slice_stride;
        slice.slopes[axis] = target_from(block->slopes[axis], 0, k);
    }
    return slice;
}

static void store_one(Target target, int i, int j, double value) {
    if (target.doubles) target.doubles[j * target.stride + i] = value;
    if (target.floats) target.floats[j * target.stride + i] = (float)value;
}

static void find_point(const NoiseBlock *slice, int i, int j, double point[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        point[axis] = slice->axes[axis].values[i * slice->axes[axis].step + j * slice->axes[axis].stride];
}

// A coordinate that is not finite is read as 0, and stays so: nothing changes along its axis.
static void level_lost_axes(const Noise *noise, const NoiseBlock *slice) {
    for (int j = 0; j < slice->height; j++)
        for (int i = 0; i < slice->width; i++) {
            double point[AXIS_COUNT], cells[AXIS_COUNT];
            find_point(slice, i, j, point);
            noise_to_cells(&noise->settings, point, cells);
            for (int axis = 0; axis < noise->settings.dimensions; axis++)
                if (!isfinite(cells[axis])) store_one(slice->slopes[axis], i, j, 0);
        }
}

void noise_fill_block(const Noise *noise, double stretch, const NoiseBlock *block) {
    bool sloped = block_wants_slopes(block);
    bool finite = !block->on_rows || CPU_PICK(noise_fill_rows)(noise, stretch, block);
    for (int k = 0; k < block->depth; k++) {
        NoiseBlock slice = block_slice(block, k);
        if (!block->on_rows) finite = CPU_PICK(noise_fill_points)(noise, stretch, &slice);
        if (sloped && !finite) level_lost_axes(noise, &slice);
    }
}
