#include "field/evaluate/block/run.h"

#include "base/cancel.h"
#include "field/evaluate/block/arithmetic.h"

enum { STEPS_BETWEEN_POLLS = 32 }; // of arithmetic, which is quick beside reading the flag

Block block_start(const Blocks *blocks, int worker, const int size[3], const Caller *caller) {
    return (Block){blocks,
                   {size[0], size[1], size[2]},
                   round_up(size[AXIS_X], BLOCK_GRAIN),
                   blocks->memory + worker * blocks->doubles_per_worker,
                   caller};
}

Values block_values(const Block *block, int step) {
    const Step *own = &block->blocks->program->steps[step];
    if (own->op == PRIM_CONSTANT) return (Values){(double *)&own->number};
    const struct Storage *storage = &block->blocks->storage[step];
    Values values = {block->memory + storage->offset};
    for (int axis = 0, stride = 1; axis < 3; axis++) {
        if (!(storage->shape & 1 << axis)) continue;
        values.strides[axis] = stride;
        stride *= stride == 1 ? round_up(block->size[axis], BLOCK_GRAIN) : block->size[axis];
    }
    return values;
}

static Coordinates slice_of(Values values, int k) {
    return (Coordinates){values.first + k * values.strides[AXIS_Z], values.strides[AXIS_X],
                         values.strides[AXIS_Y]};
}

static Target target_of(const Block *block, int index, int k) {
    int result = block->blocks->storage[index].direct_result;
    if (result) {
        BlockOutput output = block->outputs[result - 1];
        return (Target){.floats = output.first + k * output.slice_stride, .stride = output.row_stride};
    }
    Values values = block_values(block, index);
    return (Target){.doubles = values.first + k * values.strides[AXIS_Z], .stride = block->width};
}

static void run_noise(const Block *block, int index) {
    const Step *step = &block->blocks->program->steps[index];
    const struct Storage *storage = &block->blocks->storage[index];
    NoiseFill *fill = storage->on_rows ? CPU_PICK(noise_fill_rows) : CPU_PICK(noise_fill_points);
    for (int k = 0; k < (storage->shape & BY_SLICE ? block->size[AXIS_Z] : 1); k++) {
        NoiseBlock slice = {block->size[AXIS_X], block->size[AXIS_Y], .target = target_of(block, index, k)};
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            slice.axes[axis] = slice_of(block_values(block, step->inputs[axis]), k);
        fill(step->data, step->number, &slice);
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

static void run_arithmetic(Primitive op, const Sweep *sweep) {
    _Alignas(64) double spread[ARITHMETIC_MAX_ARITY][BLOCK_MAX_SIDE];
    const double *spread_from[ARITHMETIC_MAX_ARITY] = {NULL};
    ApplyRow *apply = CPU_PICK(row_apply);
    FillRow *fill = CPU_PICK(row_fill);
    int arity = PRIMITIVES[op].arity;
    double *result = sweep->result;
    for (int plane = 0; plane < sweep->planes; plane++)
        for (int line = 0; line < sweep->lines; line++, result += sweep->length) {
            const double *rows[ARITHMETIC_MAX_ARITY] = {spread[0], spread[1], spread[2]};
            for (int k = 0; k < arity; k++) {
                const double *row = line_of(sweep->inputs[k], line, plane);
                if (sweep->inputs[k].strides[0])
                    rows[k] = row;
                else if (row != spread_from[k])
                    fill(*(spread_from[k] = row), spread[k], sweep->length);
            }
            apply(op, rows, result, sweep->length);
        }
}

static void run_one_by_one(const Step *step, const Sweep *sweep, const Caller *caller) {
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
        if (step->op == PRIM_CONSTANT || step->op == PRIM_COORDINATE) continue;
        if (only_z_moved && !(block->blocks->storage[i].shape & BY_SLICE)) continue;
        if (!PRIMITIVES[step->op].is_arithmetic || until_poll-- == 0) {
            if (cancel_reason() != CANCEL_NONE) return false;
            until_poll = STEPS_BETWEEN_POLLS;
        }
        if (is_vector_noise(step)) {
            run_noise(block, i);
            continue;
        }
        Sweep sweep = sweep_for(block, i);
        if (PRIMITIVES[step->op].is_arithmetic)
            run_arithmetic(step->op, &sweep);
        else
            run_one_by_one(step, &sweep, block->caller);
    }
    return true;
}
