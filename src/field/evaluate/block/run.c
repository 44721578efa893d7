#include "field/evaluate/block/run.h"

#include "base/cancel.h"
#include "field/evaluate/block/lines.h"

// From slice k on.
static Coordinates coordinates_of(const Block *block, int index, int k) {
    Values values = block_values(block, index);
    return (Coordinates){values.first + k * values.strides[AXIS_Z], values.strides[AXIS_X],
                         values.strides[AXIS_Y], values.strides[AXIS_Z]};
}

static Target target_of(const Block *block, int index, int k) {
    int result = block->blocks->storage[index].direct_result;
    if (result) {
        BlockOutput output = block->outputs[result - 1];
        return (Target){output.first + k * output.slice_stride, NULL, output.row_stride, output.slice_stride};
    }
    Values values = block_values(block, index);
    return (Target){NULL, values.first + k * values.strides[AXIS_Z], block->width, values.strides[AXIS_Z]};
}

// The row-and-column kernel takes several slices at once only if z alone moves between them.
static void run_noise_pass(const Block *block, int first) {
    const Step *steps = block->blocks->program->steps, *step = &steps[first];
    const struct Storage *storage = block->blocks->storage;
    int slices = storage[first].shape & BY_SLICE ? block->size[AXIS_Z] : 1, depth = slices;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (storage[first].on_rows && axis != AXIS_Z && storage[step->inputs[axis]].shape & BY_SLICE)
            depth = 1;
    for (int k = 0; k < slices; k += depth) {
        NoiseBlock part = {block->size[AXIS_X], block->size[AXIS_Y], depth, storage[first].on_rows};
        part.upcoming = block->upcoming;
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            part.axes[axis] = coordinates_of(block, step->inputs[axis], k);
        for (int i = first; i; i = storage[i].next)
            *(steps[i].is_slope ? &part.slopes[steps[i].axis] : &part.target) = target_of(block, i, k);
        noise_fill_block(step->data, step->number, &part);
    }
}

bool block_run(const Block *block, bool only_z_moved) {
    const Program *program = block->blocks->program;
    for (int i = 1; i < program->count; i++) {
        const struct Storage *storage = &block->blocks->storage[i];
        Primitive op = program->steps[i].op;
        if (op == PRIM_CONSTANT || op == PRIM_COORDINATE || storage->follows) continue;
        if (only_z_moved && !(storage->shape & BY_SLICE)) continue;
        if (cancel_reason() != CANCEL_NONE) return false;
        if (op == PRIM_NOISE)
            run_noise_pass(block, i);
        else if (op == PRIM_CALLBACK)
            run_callback(block, i);
        else if (storage->on_rows)
            run_surface_rows(block, i);
        else
            run_stretch(block, i);
    }
    return true;
}
