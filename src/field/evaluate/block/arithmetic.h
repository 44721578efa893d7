// The primitive operations on rows of doubles, in vector code.
#pragma once

#include "base/cpu.h"
#include "field/graph/curve.h"
#include "field/graph/primitive.h"

enum { ARITHMETIC_GRAIN = 8, ARITHMETIC_MAX_ROW = 256 };

// With a step of 0, one grain of values serves for the whole row.
typedef struct {
    const double *values;
    int step;
} RowInput;

// For the arithmetic primitives, and a curve or its slope. The count is one or more whole grains, and
// `result` overlaps no input.
typedef void ApplyRow(Primitive op, const RowInput *inputs, double *result, int count);
typedef void CurveRow(const Curve *curve, bool slope, const double *inputs, double *result, int count);
typedef void FillRow(double value, double *result, int count);
// Returns whether all are finite.
typedef bool WidenRow(const float *values, double *result, int count);
// Turns -0 into 0.
typedef void CopyRow(const double *values, double *result, int count);
// Turns -0 into 0, and gives every NaN the same bits.
typedef void NarrowRow(const double *values, float *result, int count);

CPU_DECLARE(ApplyRow, row_apply);
CPU_DECLARE(CurveRow, row_curve);
CPU_DECLARE(FillRow, row_fill);
CPU_DECLARE(WidenRow, row_widen);
CPU_DECLARE(CopyRow, row_copy);
CPU_DECLARE(NarrowRow, row_narrow);
