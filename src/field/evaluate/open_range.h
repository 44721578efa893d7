// Bounds a field for every value that exported code may give its inputs.
#pragma once

#include "base/interval.h"
#include "field/graph/field.h"

// `rounding` is as for program_range.
bool field_open_range(const Field *field, bool rounding, Interval *range, Error *error);
