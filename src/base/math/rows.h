// The functions of portable_math.h on rows of doubles, in vector code that gives the same bits.
#pragma once

#include "base/cpu.h"

// The count is a multiple of 8. `result` may be one of the inputs.
typedef void UnaryMathRow(const double *x, double *result, int count);
typedef void BinaryMathRow(const double *x, const double *y, double *result, int count);

CPU_DECLARE(UnaryMathRow, portable_sin_row);
CPU_DECLARE(UnaryMathRow, portable_cos_row);
CPU_DECLARE(UnaryMathRow, portable_exp_row);
CPU_DECLARE(UnaryMathRow, portable_log_row);
CPU_DECLARE(UnaryMathRow, portable_tanh_row);
CPU_DECLARE(BinaryMathRow, portable_pow_row);
CPU_DECLARE(BinaryMathRow, portable_atan2_row);
