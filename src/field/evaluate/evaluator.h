// Works out every result of a program at a list of points or over a slab of a lattice, in vector code.
//
// An evaluator is a plan and the memory of every worker. Evaluating allocates nothing, runs on the calling
// thread, and touches nothing past the ends of its arrays. A sample's bits depend on its coordinates alone,
// however the work is cut up, though points and lattices round differently.
//
// A program with callbacks needs a caller, which may jump out, and only worker 0 may run it.
#pragma once

#include "field/program/program.h"

typedef struct Blocks Evaluator;

// The program must outlive these. `size` is that of a typical slab: any other works too, but more slowly.
Evaluator *evaluator_for_points(const Program *program, Error *error);
Evaluator *evaluator_for_lattice(const Program *program, const int size[3], Error *error);
void evaluator_free(Evaluator *evaluator);

// The columns, rows or slices that it works on at once. Slabs are best cut at multiples of this.
int evaluator_block_size(const Evaluator *evaluator, int axis);

// One coordinate of each point: from whichever array is not NULL, or else the number for all of them.
typedef struct {
    const double *doubles;
    const float *floats;
    double number;
    bool keeps_voids; // with floats in and out: a void here makes every result void
} PointCoordinates;

// Where one result goes: to whichever array is not NULL.
typedef struct {
    double *doubles;
    float *floats;
} PointResults;

// A sample for each column, row and slice, whose x, y and z are listed in `positions`.
typedef struct {
    int size[3];
    const double *positions[3];
    double w;
} Slab;

// Column i of row j of slice k goes to values[i + j * row_stride + k * slice_stride].
typedef struct {
    float *values;
    size_t row_stride, slice_stride;
} SlabResults;

// `results` has an entry for each of the program's. Both are false if they were cancelled part of the way.
bool evaluate_points(const Evaluator *evaluator, int worker, const PointCoordinates axes[AXIS_COUNT],
                     size_t count, const PointResults *results, const Caller *caller);
// Whatever depends on x and y alone is worked out once for all the slices.
bool evaluate_slab(const Evaluator *evaluator, int worker, const Slab *slab, const SlabResults *results,
                   const Caller *caller);
