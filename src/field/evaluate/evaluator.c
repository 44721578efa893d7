// Cuts the work into blocks, gives each its coordinates, and copies its results out.
#include "field/evaluate/evaluator.h"

#include <string.h>

#include "field/evaluate/block/arithmetic.h"
#include "field/evaluate/block/run.h"
#include "grid/combine.h"

Evaluator *evaluator_for_points(const Program *program, Error *error) {
    return blocks_new(program, NULL, error);
}

Evaluator *evaluator_for_lattice(const Program *program, const int size[3], Error *error) {
    return blocks_new(program, size, error);
}

void evaluator_free(Evaluator *evaluator) { blocks_free(evaluator); }

int evaluator_block_size(const Evaluator *evaluator, int axis) { return evaluator->size[axis]; }

// The last is repeated up to a whole grain, so that the spare lanes of a vector hold nothing slow.
// Returns whether they are floats that are known to be finite.
static bool load_coordinates(const Block *block, int axis, PointCoordinates from, size_t first, int count) {
    int step = block->blocks->coordinates[axis];
    if (!step) return false;
    bool finite = false;
    double *line = block_values(block, step).first;
    int at = from.doubles || from.floats ? count : 1;
    if (from.doubles)
        memcpy(line, from.doubles + first, count * sizeof *line);
    else if (from.floats)
        finite = CPU_PICK(row_widen)(from.floats + first, line, count);
    else
        *line = from.number;
    for (double last = line[at - 1]; at < round_up(count, BLOCK_GRAIN); at++) line[at] = last;
    return finite;
}

// The values of one row of a result, which `spread` is filled with if they are all the same.
static const double *result_row(const Block *block, Values values, int j, int k, double *spread) {
    const double *row = values.first + j * values.strides[AXIS_Y] + k * values.strides[AXIS_Z];
    if (values.strides[AXIS_X]) return row;
    CPU_PICK(row_fill)(*row, spread, block->width);
    return spread;
}

bool evaluate_points(const Evaluator *evaluator, int worker, const PointCoordinates axes[AXIS_COUNT],
                     size_t count, const PointResults *results, const Caller *caller) {
    const Program *program = evaluator->program;
    _Alignas(64) double spread[BLOCK_MAX_SIDE];
    for (size_t first = 0, most = BLOCK_MAX_SIDE * evaluator->size[AXIS_Y]; first < count;) {
        // Whole rows, which follow each other in memory, and then what is left as one more block.
        int left = (int)(count - first < most ? count - first : most);
        int columns = left < BLOCK_MAX_SIDE ? left : BLOCK_MAX_SIDE, rows = left / columns;
        Block block;
        block_start(&block, evaluator, worker, (int[]){columns, rows, 1}, caller);
        size_t start = first;
        bool finite[AXIS_COUNT];
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            finite[axis] = load_coordinates(&block, axis, axes[axis], first, columns * rows);
        Upcoming upcoming = {0};
        for (int axis = 0; first + 2 * most <= count && axis < AXIS_COUNT; axis++)
            if (axes[axis].floats) upcoming.lists[upcoming.count++] = axes[axis].floats + first + most;
        if (results[0].floats) upcoming.lists[upcoming.count++] = results[0].floats + first;
        block.upcoming = &upcoming;
        if (!block_run(&block, false)) return false;
        for (int j = 0; j < rows; j++, first += columns)
            for (int r = 0; r < program->result_count; r++) {
                const double *row =
                    result_row(&block, block_values(&block, program->results[r]), j, 0, spread);
                if (results[r].floats)
                    CPU_PICK(row_narrow)(row, results[r].floats + first, columns);
                else
                    CPU_PICK(row_copy)(row, results[r].doubles + first, columns);
            }
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            for (int r = 0; axes[axis].keeps_voids && !finite[axis] && r < program->result_count; r++)
                combine_keep_voids(results[r].floats + start, axes[axis].floats + start, first - start);
    }
    return true;
}

static void store_results(const Block *block) {
    const Program *program = block->blocks->program;
    _Alignas(64) double spread[BLOCK_MAX_SIDE];
    NarrowRow *narrow = CPU_PICK(row_narrow);
    for (int r = 0; r < program->result_count; r++) {
        if (block->blocks->storage[program->results[r]].direct_result) continue;
        Values values = block_values(block, program->results[r]);
        BlockOutput output = block->outputs[r];
        for (int k = 0; k < block->size[AXIS_Z]; k++)
            for (int j = 0; j < block->size[AXIS_Y]; j++)
                narrow(result_row(block, values, j, k, spread),
                       output.first + j * output.row_stride + k * output.slice_stride, block->size[AXIS_X]);
    }
}

// The block whose first sample is at `corner`. Those before it in z must just have been done.
static bool evaluate_block(const Evaluator *evaluator, int worker, const Slab *slab, const int corner[3],
                           const SlabResults *results, const Caller *caller) {
    int size[3];
    for (int axis = 0; axis < 3; axis++) {
        int left = slab->size[axis] - corner[axis];
        size[axis] = left < evaluator->size[axis] ? left : evaluator->size[axis];
    }
    BlockOutput outputs[PROGRAM_MAX_RESULTS];
    for (int r = 0; r < evaluator->program->result_count; r++) {
        size_t rows = results[r].row_stride, slices = results[r].slice_stride;
        float *first = results[r].values + corner[AXIS_X] + corner[AXIS_Y] * rows + corner[AXIS_Z] * slices;
        outputs[r] = (BlockOutput){first, rows, slices};
    }
    Block block;
    block_start(&block, evaluator, worker, size, caller);
    block.outputs = outputs;
    bool only_z_moved = corner[AXIS_Z] > 0 && evaluator->whole_shape & BY_SLICE;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (only_z_moved && axis != AXIS_Z) continue;
        if (axis < 3)
            load_coordinates(&block, axis, (PointCoordinates){slab->positions[axis]}, corner[axis],
                             size[axis]);
        else
            load_coordinates(&block, axis, (PointCoordinates){.number = slab->w}, 0, 1);
    }
    if (!block_run(&block, only_z_moved)) return false;
    store_results(&block);
    return true;
}

bool evaluate_slab(const Evaluator *evaluator, int worker, const Slab *slab, const SlabResults *results,
                   const Caller *caller) {
    for (int j = 0; j < slab->size[AXIS_Y]; j += evaluator->size[AXIS_Y])
        for (int i = 0; i < slab->size[AXIS_X]; i += evaluator->size[AXIS_X])
            for (int k = 0; k < slab->size[AXIS_Z]; k += evaluator->size[AXIS_Z])
                if (!evaluate_block(evaluator, worker, slab, (int[]){i, j, k}, results, caller)) return false;
    return true;
}
