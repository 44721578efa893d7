#include "field/evaluate/block/run.h"

#include "base/cancel.h"
#include "field/evaluate/block/arithmetic.h"
#include "grid/surface_rows.h"

_Static_assert((int)BLOCK_MAX_SIDE <= SURFACE_MAX_LINE && BLOCK_GRAIN % SURFACE_GRAIN == 0,
               "a block's rows must suit a surface");

enum { STEPS_BETWEEN_POLLS = 32 }; // of arithmetic, which is quick beside reading the flag

void block_start(Block *block, const Blocks *blocks, int worker, const int size[3], const Caller *caller) {
    *block = (Block){blocks,
                     {size[0], size[1], size[2]},
                     round_up(size[AXIS_X], BLOCK_GRAIN),
                     .memory = blocks->memory + worker * blocks->doubles_per_worker,
                     .caller = caller};
    for (int shape = 1; shape <= blocks->whole_shape; shape++)
        for (int axis = 0, stride = 1; axis < 3; axis++) {
            if (!(shape & 1 << axis)) continue;
            block->strides[shape][axis] = stride;
            stride *= stride == 1 ? round_up(size[axis], BLOCK_GRAIN) : size[axis];
        }
}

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
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            part.axes[axis] = coordinates_of(block, step->inputs[axis], k);
        for (int i = first; i; i = storage[i].next_in_pass)
            *(steps[i].is_slope ? &part.slopes[steps[i].axis] : &part.target) = target_of(block, i, k);
        noise_fill_block(step->data, step->number, &part);
    }
}

// One step's work as lines along the first axis of its shape, in planes along the second.
typedef struct {
    int wanted, length; // of a line
    int lines, planes;
    Values inputs[PRIMITIVE_MAX_ARITY]; // whose strides are in that order
    double *result;
} Sweep;

static Sweep sweep_for(const Block *block, int index) {
    const Step *step = &block->blocks->program->steps[index];
    int shape = block->blocks->storage[index].shape, sizes[3] = {1, 1, 1}, axes[3], count = 0;
    for (int axis = 0; axis < 3; axis++)
        if (shape & 1 << axis) sizes[count] = block->size[axis], axes[count++] = axis;
    Sweep sweep = {sizes[0], round_up(sizes[0], BLOCK_GRAIN), sizes[1], sizes[2],
                   .result = block_values(block, index).first};
    for (int k = 0; k < PRIMITIVES[step->op].arity; k++) {
        Values input = block_values(block, step->inputs[k]);
        sweep.inputs[k].first = input.first;
        for (int n = 0; n < count; n++) sweep.inputs[k].strides[n] = input.strides[axes[n]];
    }
    return sweep;
}

static const double *line_of(Values values, int line, int plane) {
    return values.first + line * values.strides[1] + plane * values.strides[2];
}

static int slope_axis_of(const Step *step) { return step->is_slope ? step->axis : -1; }

// Gives the step whole lines of every input, by spreading out those that stay the same along one.
static void run_lines(const Step *step, const Sweep *sweep) {
    _Alignas(64) double spread[ARITHMETIC_MAX_ARITY][BLOCK_MAX_SIDE];
    const double *spread_from[ARITHMETIC_MAX_ARITY] = {NULL};
    ApplyRow *apply = CPU_PICK(row_apply);
    FillRow *fill = CPU_PICK(row_fill);
    int arity = PRIMITIVES[step->op].arity, length = sweep->length;
    double *result = sweep->result;
    for (int plane = 0; plane < sweep->planes; plane++)
        for (int line = 0; line < sweep->lines; line++, result += length) {
            const double *rows[ARITHMETIC_MAX_ARITY] = {spread[0], spread[1], spread[2]};
            for (int k = 0; k < arity; k++) {
                const double *row = line_of(sweep->inputs[k], line, plane);
                if (sweep->inputs[k].strides[0])
                    rows[k] = row;
                else if (row != spread_from[k])
                    fill(*(spread_from[k] = row), spread[k], length);
            }
            if (step->op == PRIM_CURVE)
                CPU_PICK(row_curve)(step->data, step->is_slope, rows[0], result, length);
            else if (step->op == PRIM_SURFACE)
                CPU_PICK(surface_fill_points)
            (step->data, slope_axis_of(step), rows[0], rows[1], length, result);
            else if (step->op == PRIM_VOLUME)
                CPU_PICK(volume_look_up)(step->data, slope_axis_of(step), rows, length, result);
            else apply(step->op, rows, result, length);
        }
}

static void run_surface_rows(const Step *step, const Sweep *sweep) {
    for (int plane = 0; plane < sweep->planes; plane++) {
        const double *xs = line_of(sweep->inputs[AXIS_X], 0, plane),
                     *ys = line_of(sweep->inputs[AXIS_Y], 0, plane);
        double *result = sweep->result + plane * sweep->lines * sweep->length;
        CPU_PICK(surface_fill_rows)
        (step->data, slope_axis_of(step), xs, sweep->length, ys, sweep->lines, result);
    }
}

static void run_callback(const Step *step, const Sweep *sweep, const Caller *caller) {
    double *result = sweep->result, inputs[PRIMITIVE_MAX_ARITY] = {0};
    for (int plane = 0; plane < sweep->planes; plane++)
        for (int line = 0; line < sweep->lines; line++, result += sweep->length) {
            for (int i = 0; i < sweep->wanted; i++) {
                for (int k = 0; k < PRIMITIVES[step->op].arity; k++)
                    inputs[k] = line_of(sweep->inputs[k], line, plane)[i * sweep->inputs[k].strides[0]];
                result[i] = step_value(step, inputs, caller);
            }
            for (int i = sweep->wanted; i < sweep->length; i++) result[i] = result[i - 1];
        }
}

bool block_run(const Block *block, bool only_z_moved) {
    const Program *program = block->blocks->program;
    int until_poll = 0;
    for (int i = 1; i < program->count; i++) {
        const Step *step = &program->steps[i];
        const struct Storage *storage = &block->blocks->storage[i];
        if (step->op == PRIM_CONSTANT || step->op == PRIM_COORDINATE || storage->follows) continue;
        if (only_z_moved && !(storage->shape & BY_SLICE)) continue;
        if (!PRIMITIVES[step->op].is_arithmetic || until_poll-- == 0) {
            if (cancel_reason() != CANCEL_NONE) return false;
            until_poll = STEPS_BETWEEN_POLLS;
        }
        if (step->op == PRIM_NOISE) {
            run_noise_pass(block, i);
            continue;
        }
        Sweep sweep = sweep_for(block, i);
        if (step->op == PRIM_CALLBACK)
            run_callback(step, &sweep, block->caller);
        else if (storage->on_rows)
            run_surface_rows(step, &sweep);
        else
            run_lines(step, &sweep);
    }
    return true;
}
