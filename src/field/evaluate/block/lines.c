// A step's lines lie along the first axis of its shape, in planes along the second.
#include "field/evaluate/block/lines.h"

#include "field/evaluate/block/arithmetic.h"
#include "grid/surface_rows.h"

_Static_assert((int)BLOCK_MAX_SIDE <= SURFACE_MAX_LINE && BLOCK_GRAIN % SURFACE_GRAIN == 0 &&
                   (int)BLOCK_MAX_SIDE <= ARITHMETIC_MAX_ROW && BLOCK_GRAIN % ARITHMETIC_GRAIN == 0,
               "a block's lines must suit the kernels");

typedef struct {
    int wanted, length; // of a line
    int lines, planes;
    int axes[3], axis_count;
} Sweep;

static Sweep sweep_for(const Block *block, int index) {
    Sweep sweep = {0};
    int sizes[3] = {1, 1, 1};
    for (int axis = 0; axis < 3; axis++) {
        if (!(block->blocks->storage[index].shape & 1 << axis)) continue;
        sizes[sweep.axis_count] = block->size[axis];
        sweep.axes[sweep.axis_count++] = axis;
    }
    sweep.wanted = sizes[0], sweep.length = round_up(sizes[0], BLOCK_GRAIN);
    sweep.lines = sizes[1], sweep.planes = sizes[2];
    return sweep;
}

// A step's values, as a sweep goes through them.
typedef struct {
    double *first;
    int step, line_stride, plane_stride;
} Lines;

static inline Lines lines_of(const Block *block, const Sweep *sweep, int index) {
    Values values = block_values(block, index);
    return (Lines){values.first, sweep->axis_count > 0 ? values.strides[sweep->axes[0]] : 0,
                   sweep->axis_count > 1 ? values.strides[sweep->axes[1]] : 0,
                   sweep->axis_count > 2 ? values.strides[sweep->axes[2]] : 0};
}

static inline double *line_at(const Lines *lines, int line, int plane) {
    return lines->first + line * lines->line_stride + plane * lines->plane_stride;
}

static int slope_axis_of(const Step *step) { return step->is_slope ? step->axis : -1; }

// A step of a stretch.
typedef struct {
    const Step *step;
    int arity;
    bool is_arithmetic;
    const BlockOutput *output; // or NULL; it is written in place of `result`
    Lines result, inputs[ARITHMETIC_MAX_ARITY];
    // An input that stays the same along a line is repeated here, for one grain.
    const double *repeated_from[ARITHMETIC_MAX_ARITY];
    _Alignas(64) double repeated[ARITHMETIC_MAX_ARITY][ARITHMETIC_GRAIN];
} Stage;

static void prepare_stage(const Block *block, const Sweep *sweep, int index, Stage *stage) {
    const Step *step = stage->step = &block->blocks->program->steps[index];
    int direct = block->blocks->storage[index].direct_result;
    stage->arity = PRIMITIVES[step->op].arity, stage->is_arithmetic = PRIMITIVES[step->op].is_arithmetic;
    stage->output = direct ? &block->outputs[direct - 1] : NULL;
    stage->result = lines_of(block, sweep, index);
    for (int k = 0; k < stage->arity; k++) {
        stage->inputs[k] = lines_of(block, sweep, step->inputs[k]);
        stage->repeated_from[k] = NULL;
    }
}

static inline RowInput input_at(Stage *stage, int k, int line, int plane) {
    const double *values = line_at(&stage->inputs[k], line, plane);
    if (stage->inputs[k].step) return (RowInput){values, 1};
    if (values != stage->repeated_from[k])
        for (int i = 0; i < ARITHMETIC_GRAIN; i++) stage->repeated[k][i] = *values;
    stage->repeated_from[k] = values;
    return (RowInput){stage->repeated[k], 0};
}

// For a curve, a surface or a volume, whose kernels take whole lines of every input.
static void look_up(const Stage *stage, const RowInput *inputs, double *result, int length) {
    _Alignas(64) double spread[ARITHMETIC_MAX_ARITY][BLOCK_MAX_SIDE];
    const double *rows[ARITHMETIC_MAX_ARITY] = {NULL};
    for (int k = 0; k < stage->arity; k++) {
        if (!inputs[k].step) CPU_PICK(row_fill)(*inputs[k].values, spread[k], length);
        rows[k] = inputs[k].step ? inputs[k].values : spread[k];
    }
    const Step *step = stage->step;
    SurfacePoints *read_surface = CPU_PICK(surface_fill_points);
    if (step->op == PRIM_CURVE)
        CPU_PICK(row_curve)(step->data, step->is_slope, rows[0], result, length);
    else if (step->op == PRIM_SURFACE)
        read_surface(step->data, slope_axis_of(step), rows[0], rows[1], length, result);
    else
        CPU_PICK(volume_look_up)(step->data, slope_axis_of(step), rows, length, result);
}

// The rows of a grid are too short, and too far apart, for the processor to fetch them ahead itself.
// They are asked only into the second-level cache, since so many requests at once would stall the first.
static float *fetch_row(const BlockOutput *output, int line, int plane, int count) {
    float *row = output->first + line * output->row_stride + plane * output->slice_stride;
    for (int i = 0; i < count; i += 16) __builtin_prefetch(row + i, 0, 2);
    return row;
}

void run_stretch(const Block *block, int first) {
    Sweep sweep = sweep_for(block, first);
    Stage stages[STRETCH_MAX_STEPS], *end = stages;
    for (int i = first; i; i = block->blocks->storage[i].next) prepare_stage(block, &sweep, i, end++);
    ApplyRow *apply = CPU_PICK(row_apply);
    NarrowRow *narrow = CPU_PICK(row_narrow);
    _Alignas(64) double unrounded[BLOCK_MAX_SIDE];
    for (int plane = 0; plane < sweep.planes; plane++)
        for (int line = 0; line < sweep.lines; line++)
            for (Stage *stage = stages; stage < end; stage++) {
                RowInput inputs[ARITHMETIC_MAX_ARITY];
                for (int k = 0; k < stage->arity; k++) inputs[k] = input_at(stage, k, line, plane);
                float *row = stage->output ? fetch_row(stage->output, line, plane, sweep.wanted) : NULL;
                double *result = row ? unrounded : line_at(&stage->result, line, plane);
                if (stage->is_arithmetic)
                    apply(stage->step->op, inputs, result, sweep.length);
                else
                    look_up(stage, inputs, result, sweep.length);
                if (row) narrow(unrounded, row, sweep.wanted);
            }
}

void run_surface_rows(const Block *block, int index) {
    const Step *step = &block->blocks->program->steps[index];
    Sweep sweep = sweep_for(block, index);
    Lines xs = lines_of(block, &sweep, step->inputs[AXIS_X]),
          ys = lines_of(block, &sweep, step->inputs[AXIS_Y]);
    Lines result = lines_of(block, &sweep, index);
    SurfaceRows *read_surface = CPU_PICK(surface_fill_rows);
    for (int plane = 0; plane < sweep.planes; plane++)
        read_surface(step->data, slope_axis_of(step), line_at(&xs, 0, plane), sweep.length,
                     line_at(&ys, 0, plane), sweep.lines, line_at(&result, 0, plane));
}

void run_callback(const Block *block, int index) {
    const Step *step = &block->blocks->program->steps[index];
    Sweep sweep = sweep_for(block, index);
    Lines axes[AXIS_COUNT], result = lines_of(block, &sweep, index);
    for (int axis = 0; axis < AXIS_COUNT; axis++) axes[axis] = lines_of(block, &sweep, step->inputs[axis]);
    for (int plane = 0; plane < sweep.planes; plane++)
        for (int line = 0; line < sweep.lines; line++) {
            double *values = line_at(&result, line, plane), point[AXIS_COUNT];
            for (int i = 0; i < sweep.wanted; i++) {
                for (int axis = 0; axis < AXIS_COUNT; axis++)
                    point[axis] = line_at(&axes[axis], line, plane)[i * axes[axis].step];
                values[i] = block->caller->call(block->caller->context, step->data, point);
            }
            for (int i = sweep.wanted; i < sweep.length; i++) values[i] = values[i - 1];
        }
}
